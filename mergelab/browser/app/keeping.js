// Keeps the state, for a Python that has forgotten it. Python writes it, and reads it back.
//
// The record is this tab's own, in sessionStorage. It names its files, which need IndexedDB's room.
// Both may be denied or full, so all is also held in memory, which outlasts a lost connection at least.

import { stored } from "../storage.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const [MOST_FILES, LONGEST_MS] = [24, 7 * DAY_MS];
const OPENING_MS = 5000;

// The frames of one page share a sessionStorage.
const KEY = `mergelab-tab ${Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window)}`;

/** `state` and `files` are Python's. The other modules add what only the browser knows. */
export const record = stored(() => JSON.parse(sessionStorage.getItem(KEY))) ?? {};
/** By digest, a promise of the file. */
const files = new Map();
const failed = new Set();
let database;

export function keep(changes) {
  if (Object.entries(changes).every(([name, value]) => record[name] === value)) return;
  Object.assign(record, changes);
  stored(() => sessionStorage.removeItem(KEY)); // an outdated record must not come back
  const write = (what) => stored(() => sessionStorage.setItem(KEY, JSON.stringify(what)) ?? true);
  const whole = write(record);
  if (!whole) write({ ...record, typed: null, actions: [] });
  report(KEY, whole);
}

/** Asks `obtain` for those that are new, and lets go of the others. It promises a file, or null. */
export function keepFiles(digests, obtain) {
  for (const digest of files.keys()) {
    if (digests.includes(digest)) continue;
    files.delete(digest);
    report(digest, true);
  }
  for (const digest of digests.filter((each) => !files.has(each))) hold(digest, obtain(digest));
  keep({ files: digests });
}

/** By digest, each of the record's files that is still there. */
export async function recallFiles() {
  const found = {};
  for (const digest of record.files ?? []) {
    if (!files.has(digest)) hold(digest, inStore((store) => store.get(digest)));
    const file = await files.get(digest);
    if (file) found[digest] = file;
  }
  return found;
}

/** Also the files that closed tabs left behind. Open ones still hold theirs, and put them back. */
export function forget() {
  keepFiles([]);
  inStore((store) => store.clear());
}

function hold(digest, coming) {
  files.set(digest, coming);
  coming.then((file) => (file ? save(digest, file) : files.delete(digest)));
}

async function save(digest, file) {
  const saved = await inStore((store) => {
    if (!files.has(digest)) return store.count(); // forgotten meanwhile
    store.put(Date.now(), [digest]);
    return store.put(file, digest);
  });
  report(digest, saved !== null);
  document.documentElement.dataset.kept = digest;
  sweep();
}

/** Beside each file, under the key `[digest]`, is the time when it was last used. */
function sweep() {
  return inStore((store) => {
    const dated = IDBKeyRange.lowerBound([]);
    const [keys, times] = [store.getAllKeys(dated), store.getAll(dated)];
    times.onsuccess = () => {
      const newest = times.result.toSorted((a, b) => b - a);
      const since = Math.max(Date.now() - LONGEST_MS, newest[MOST_FILES - 1] ?? 0);
      for (const [digest] of keys.result.filter((_, index) => times.result[index] < since)) {
        if (!files.has(digest)) [digest, [digest]].forEach((key) => store.delete(key));
      }
    };
    return times;
  });
}

/** The result of the request that `use` makes, or null if the browser refuses. */
async function inStore(use) {
  try {
    database ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open("mergelab");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
      setTimeout(reject, OPENING_MS);
    });
    const transaction = (await database).transaction("files", "readwrite");
    const request = use(transaction.objectStore("files"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return request.result;
  } catch {
    database = undefined;
    return null;
  }
}

/** The page warns while anything would be lost by a reload. */
function report(what, kept) {
  if (kept) failed.delete(what);
  else failed.add(what);
  document.documentElement.classList.toggle("unkept", failed.size > 0);
}

// Another tab may have cleared the store meanwhile.
addEventListener("focus", () =>
  files.forEach(async (coming, digest) => {
    const file = await coming;
    if (file && !(await inStore((store) => store.count(digest)))) save(digest, file);
  }),
);

if (!record.files?.length) sweep();

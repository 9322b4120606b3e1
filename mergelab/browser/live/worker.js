// Starts Python, and hands it the page's messages in their order. The rest is in `mergelab/live/`.

const post = (text, files = []) => postMessage({ text, files }, files.map((file) => file.buffer));
const say = (kind, more) => post(JSON.stringify({ kind, ...more }));

/** The share of the progress bar that is for fetching. The rest is for starting. */
const FETCHING = 0.7;

let receiving;
let wanted;

onmessage = async ({ data }) => {
  try {
    if (data.site) return await (receiving = start(data.site, data.base));
    const receive = await receiving;
    wanted = data.wanted;
    receive(data.text, data.files);
  } catch (error) {
    console.error(error);
    say("failed");
  }
};

async function start(site, base) {
  const url = (path) => new URL(path, base).href;
  countBytes(site.bytes);
  const packs = site.first.map(async (pack) => (await fetch(url(pack))).arrayBuffer());
  const [{ loadPyodide }, runtime] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(url(site.pyodide + name))));
  const pyodide = await loadPyodide({ indexURL: url(site.pyodide), createPyodideModule: runtime.default });
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  for (const pack of await Promise.all(packs)) pyodide.unpackArchive(pack, "zip", { extractDir });
  say("loading", { share: 0.85 });
  const receive = pyodide.pyimport("mergelab.live.start").start(JSON.stringify(site), (path) => fetchNow(url(path)), post, isWanted);
  say("ready");
  return receive;
}

/** Pyodide reports no progress, so its requests are counted here. Not every host knows wasm's type. */
function countBytes(total) {
  const plainFetch = fetch;
  let [bytes, said] = [0, 0];
  self.fetch = async (address, options) => {
    const response = await plainFetch(address, options);
    if (!response.ok) {
      say("failed");
      throw new Error(`${response.status} ${address}`);
    }
    const counting = new TransformStream({
      transform(chunk, controller) {
        const share = Math.min(1, (bytes += chunk.length) / total) * FETCHING;
        if (share - said > 0.02) say("loading", { share: (said = share) });
        controller.enqueue(chunk);
      },
    });
    const headers = String(address).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(response.body.pipeThrough(counting), { headers });
  };
}

/** Python cannot wait for a promise in the middle of an import or a loop. */
function fetchNow(address) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address, false);
  request.send();
  if (request.status !== 200) throw new Error(`${request.status} ${address}`);
  return request.response;
}

function isWanted() {
  try {
    return Boolean(fetchNow(wanted));
  } catch {
    return false;
  }
}

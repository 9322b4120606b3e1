// Runs Python in a worker of its own, set up as the live app's is, or with NumPy alone. Gives what the code ends in.

export async function inPyodide({ code, bare }) {
  const { python } = JSON.parse(document.getElementById("site").textContent);
  const work = async ({ data: { python, base, code, bare } }) => {
    const url = (path) => new URL(path, base).href;
    const get = (path) => {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
      request.open("GET", url(path), false);
      request.send();
      return request.response;
    };
    try {
      const packs = python.first.slice(0, bare ? 1 : undefined).map(async (pack) => (await fetch(url(pack))).arrayBuffer());
      const [{ loadPyodide }, runtime] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(url(python.pyodide + name))));
      const pyodide = await loadPyodide({ indexURL: url(python.pyodide), createPyodideModule: runtime.default });
      const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
      for (const pack of await Promise.all(packs)) pyodide.unpackArchive(pack, "zip", { extractDir });
      if (!bare) pyodide.pyimport("mergelab.live.start").start(JSON.stringify(python), get, () => {}, () => true);
      postMessage({ result: pyodide.runPython(code) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
  const worker = new Worker(URL.createObjectURL(new Blob([`onmessage = ${work}`], { type: "text/javascript" })), { type: "module" });
  worker.postMessage({ python, base: document.baseURI, code, bare });
  const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
  worker.terminate();
  if (data.error) throw new Error(data.error);
  return data.result;
}

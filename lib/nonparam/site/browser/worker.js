// Runs the Python checks off the page's thread, so that an endless loop can be stopped.
// static/python.js is the other end.

const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };
const SIGINT = 2;

const fail = (error) => postMessage({ failure: String(error?.message ?? error) });

/**
 * Every file of the runner, as blobs by name. Pyodide could fetch its own, but it reports no
 * progress, and waits for ever if one is cut short or comes with the wrong type.
 */
async function downloadAll() {
  const files = Object.entries(await (await fetch("files.json", { cache: "no-cache" })).json());
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const total = sum(files.map(([, { size }]) => size));
  const received = {};

  async function download(name, { size, digest }, cache) {
    const reader = (await fetch(`${name}?v=${digest}`, { cache })).body.getReader();
    const chunks = [];
    received[name] = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      received[name] += part.value.length;
      postMessage({ loaded: sum(Object.values(received)), total });
    }
    if (received[name] !== size) throw new Error(`${name} did not arrive whole`);
    return [name, new Blob(chunks, { type: TYPES[name.split(".").pop()] })];
  }

  // The second try goes past the browser's cache, which may hold a bad copy.
  const withRetry = (file) => download(...file, "default").catch(() => download(...file, "reload"));
  return Object.fromEntries(await Promise.all(files.map(withRetry)));
}

async function start() {
  const files = await downloadAll();
  postMessage({ starting: true });
  self.fetch = async (address) => new Response(files[String(address).split("/").pop()]);
  // Pyodide only logs this failure, which is how a phone that is short of memory shows.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) =>
    instantiate(...given).catch((error) => (fail(error), Promise.reject(error)));

  const module = (name) => import(URL.createObjectURL(files[name]));
  const { loadPyodide } = await module("pyodide.mjs");
  const python = await loadPyodide({
    indexURL: new URL(".", location).href,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
    stdin: () => null,
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "nonparam.zip"]) {
    python.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  python.runPython("import numpy.random, nonparam.exercises; nonparam.exercises.names()");
  return python;
}

function serve(python) {
  const { run } = python.pyimport("nonparam.exercises.page");
  let deadline = Infinity;
  // Python keeps reading element 0 as it runs. Ending the worker is not enough: WebKit would let
  // the loop go on.
  python.setInterruptBuffer({
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = performance.now() + 500;
      return SIGINT;
    },
    set 0(_) {},
  });
  onmessage = ({ data: { name, source, seconds } }) => {
    deadline = performance.now() + 1000 * seconds;
    try {
      postMessage({ result: JSON.parse(run(name, source, (printed) => postMessage({ printed }))) });
    } catch (error) {
      fail(error);
    } finally {
      deadline = Infinity;
    }
  };
  postMessage({ ready: true });
}

start().then(serve).catch(fail);

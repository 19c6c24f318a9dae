// Runs Python off the page's thread, so that an endless loop can be stopped.
// python.js is the other end. This file is published alone, so it can import only types.
/** @import * as Pyodide from "pyodide" */
/** @import { Job, News } from "./messages.js" */

/** @typedef {{size: number, digest: string}} Description Of a file, by site/runner.py. */

/** @type {Record<string, string | undefined>} */
const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };
const SIGINT = 2;

/** @param {News} news */
const tell = (news) => postMessage(news);

/** @param {unknown} error Pyodide also throws objects that have a message but are no Error. */
function fail(error) {
  const hasMessage = typeof error === "object" && error !== null && "message" in error;
  tell({ kind: "failure", why: String(hasMessage ? error.message : error) });
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * Every file of the runner, as blobs by name. Pyodide could fetch its own, but it reports no
 * progress, and waits for ever if one is cut short or comes with the wrong type.
 */
async function downloadAll() {
  /** @type {Record<string, Description>} */
  const listing = await (await fetch("files.json", { cache: "no-cache" })).json();
  const total = sum(Object.values(listing).map(({ size }) => size));
  /** @type {Record<string, number>} */
  const received = {};

  /**
   * @param {string} name
   * @param {RequestCache} cache
   * @returns {Promise<[string, Blob]>}
   */
  async function download(name, cache) {
    const { size, digest } = listing[name];
    const { body } = await fetch(`${name}?v=${digest}`, { cache });
    if (!body) throw new Error(`${name} did not arrive whole`);
    const reader = body.getReader();
    const chunks = [];
    received[name] = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      received[name] += part.value.length;
      tell({ kind: "downloading", loaded: sum(Object.values(received)), total });
    }
    if (received[name] !== size) throw new Error(`${name} did not arrive whole`);
    return [name, new Blob(chunks, { type: TYPES[name.slice(name.lastIndexOf(".") + 1)] })];
  }

  // The second try goes past the browser's cache, which may hold a bad copy.
  const downloads = Object.keys(listing).map((name) =>
    download(name, "default").catch(() => download(name, "reload")),
  );
  return Object.fromEntries(await Promise.all(downloads));
}

async function start() {
  const files = await downloadAll();
  tell({ kind: "starting" });
  self.fetch = async (address) => new Response(files[String(address).replace(/.*\//, "")]);
  // Pyodide only logs this failure, which is how a phone that is short of memory shows.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) =>
    instantiate(...given).catch((error) => {
      fail(error);
      throw error;
    });

  /** @param {string} name */
  const module = (name) => import(URL.createObjectURL(files[name]));
  /** @type {typeof Pyodide} */
  const { loadPyodide } = await module("pyodide.mjs");
  const python = await loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
    stdin: () => null,
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "contourpy.zip", "charset_normalizer.zip", "nonparam.zip"]) {
    python.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  python.runPython("import numpy.random, nonparam.exercises; nonparam.exercises.names()");
  return python;
}

/** @param {Pyodide.PyodideAPI} python */
function serve(python) {
  let deadline = Infinity;
  // Python keeps reading element 0 as it runs. Ending the worker is not enough: WebKit would let
  // the loop go on.
  const signals = {
    get 0() {
      if (performance.now() < deadline) return 0;
      deadline = performance.now() + 500;
      return SIGINT;
    },
    set 0(_) {},
  };
  // Pyodide asks for a typed array, but uses only its element 0.
  python.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (signals)));
  /** @param {MessageEvent<Job>} event */
  onmessage = ({ data: { entry, texts, seconds } }) => {
    deadline = performance.now() + 1000 * seconds;
    try {
      const run = python.pyimport(`nonparam.${entry}`);
      const result = run(...texts, (/** @type {string} */ text) => tell({ kind: "printed", text }));
      run.destroy();
      tell({ kind: "result", result: JSON.parse(result) });
    } catch (error) {
      fail(error);
    } finally {
      deadline = Infinity;
    }
  };
  tell({ kind: "ready" });
}

start().then(serve).catch(fail);

// Starts Python in a Web Worker, then carries the page's calls to it and their results back.
//
// In:  {call, argument, permit}: the name of a function of the entry module, a string for it, and
//      an address that the page revokes to stop the work.
// Out: {loaded} from 0 to 1, then one {result} for each call, and {updates} during a long run.
//      A {failure, detail} ends it all.

/** @typedef {"download" | "unsupported" | "memory" | "crash"} Failure */

/**
 * Filled in by runtime.py.
 * @type {{
 *   entry: string,
 *   abi: string,
 *   packages: string[],
 *   bytes: number,
 *   lazy: Record<string, string>,
 *   late: string[],
 * }}
 */
const PLAN = JSON.parse("{}");
const ROOT = "/lib/lab";
const DOWNLOAD_SHARE = 0.6; // of the progress; the rest is Python starting
const SIGINT = 2;
const LOOK_FOR_STOP_MS = 200;
let permit = "";
let received = 0;
let failed = false;
/** Files that Python may want later, by name. @type {Map<string, Uint8Array>} */
const lateFiles = new Map();
let askedForLateFiles = false;

/** @param {string} name */
const address = (name) => new URL(name, import.meta.url).href;

/** @param {number} share */
function progress(share) {
  if (!failed) postMessage({ loaded: share });
}

/** @param {Failure} failure @param {string} detail */
function fail(failure, detail) {
  failed = true;
  postMessage({ failure, detail });
}

/** @param {unknown} error */
function explain(error) {
  const { type, name = "Error", message = error } = Object(error);
  const detail = `${name}: ${message}`;
  // Of a Python traceback only the exception's type counts, not the code that it quotes.
  const what = type ?? detail;
  if (/MemoryError|out of memory|allocat/i.test(what)) fail("memory", detail);
  else if (/DownloadError/.test(what)) fail("download", detail);
  else if (!type && /^(Compile|Syntax)Error/.test(what)) fail("unsupported", detail);
  else fail("crash", detail);
}

/** @param {unknown} cause @returns {never} */
function failedDownload(cause) {
  if (cause instanceof SyntaxError) throw cause; // it came, but is too new for this browser
  throw Object.assign(new Error(String(cause)), { name: "DownloadError" });
}

/** @param {string} name @param {{ inflate?: boolean }} how */
async function download(name, { inflate = false } = {}) {
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      progress(DOWNLOAD_SHARE * Math.min(1, received / PLAN.bytes));
      controller.enqueue(chunk);
    },
  });
  try {
    const { ok, status, body } = await fetch(address(name));
    if (!ok || !body) throw new Error(`status ${status}`);
    const counted = body.pipeThrough(counter);
    const content = inflate ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
    return new Uint8Array(await new Response(content).arrayBuffer());
  } catch (error) {
    return failedDownload(`${name}: ${error}`);
  }
}

/** Once these are here, the tab needs nothing more of a site that may be rebuilt or out of reach. */
function fetchLateFiles() {
  if (askedForLateFiles) return;
  askedForLateFiles = true;
  const keep = async (/** @type {string} */ name) => {
    const reply = await fetch(address(name));
    if (reply.ok) lateFiles.set(name, new Uint8Array(await reply.arrayBuffer()));
  };
  Promise.allSettled(PLAN.late.filter((name) => !lateFiles.has(name)).map(keep));
}

/** Python cannot wait for a promise, so this blocks if the file has yet to come.
 * @param {string} name */
function lateFile(name) {
  if (!lateFiles.has(name)) {
    const request = new XMLHttpRequest();
    request.open("GET", address(name), false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${name}: status ${request.status}`);
    lateFiles.set(name, new Uint8Array(request.response));
  }
  return lateFiles.get(name);
}

/** bytecode.py describes the format. @param {any} FS @param {Uint8Array} archive */
function unpack(FS, archive) {
  let at = archive.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(archive.subarray(0, at)));
  let made = "";
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${ROOT}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) FS.mkdirTree(folder);
    made = folder;
    FS.writeFile(path, archive.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/**
 * Pyodide would fetch its two big files itself, depend on the MIME type of one, and hang if either
 * failed. So while it starts, it is handed what is already here.
 * @returns {Promise<any>}
 */
async function boot() {
  const [module, stdlib, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download("wasm.bin", { inflate: true }).then((bytes) => WebAssembly.compile(bytes)),
    download("stdlib.bin", { inflate: true }),
    import(address("pyodide.js")).catch(failedDownload),
    import(address("pyodide.asm.js")).catch(failedDownload),
  ]);
  const realFetch = fetch;
  return new Promise((resolve, reject) => {
    self.onunhandledrejection = (event) => reject(event.reason);
    self.fetch = async () => new Response();
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
    loadPyodide({
      createPyodideModule,
      indexURL: address("."),
      lockFileContents: { info: { abi_version: PLAN.abi }, packages: {} },
      env: { PYTHONPATH: ROOT, PYDANTIC_DISABLE_PLUGINS: "1" },
      fsInit: (/** @type {any} */ FS) => unpack(FS, stdlib),
    }).then(resolve, reject);
  }).finally(() => {
    self.fetch = realFetch;
  });
}

/** @param {string} blobAddress */
function leadsAnywhere(blobAddress) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", blobAddress, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * Pyodide keeps reading the first item of its interrupt buffer, and raises the signal found there.
 * That is meant to be memory shared with the page, which needs headers that a static host may not
 * send. This stands in for it, and signals once if the page has revoked the permit.
 */
function interruptBuffer() {
  let nextLook = Date.now() + LOOK_FOR_STOP_MS;
  return {
    get 0() {
      if (Date.now() < nextLook) return 0;
      const stopped = !leadsAnywhere(permit);
      nextLook = stopped ? Infinity : Date.now() + LOOK_FOR_STOP_MS;
      return stopped ? SIGINT : 0;
    },
    set 0(_) {},
  };
}

/** What Python gets by `import worker`. @param {any} python */
function workerModule(python) {
  // A host's security policy may forbid reading such addresses, which must not pass for Stop.
  const canStop = leadsAnywhere(URL.createObjectURL(new Blob()));
  return {
    lateFile,
    reportUpdates: (/** @type {number} */ updates) => postMessage({ updates }),
    heedStop: (/** @type {boolean} */ heed) =>
      python.setInterruptBuffer(heed && canStop ? interruptBuffer() : undefined),
  };
}

/** @returns {Promise<any>} the entry module */
async function start() {
  const packages = PLAN.packages.map((name) => download(name));
  const [python, ...archives] = await Promise.all([boot(), ...packages]);
  progress(0.75);
  const zstd = python.pyimport("compression.zstd");
  /** @param {Uint8Array | undefined} archive */
  const install = (archive) => unpack(python.FS, take(zstd.decompress(python.toPy(archive))));
  for (const archive of archives) install(archive);
  python.runPython("import sys; sys.path_importer_cache.clear()");
  const lazy = python.pyimport("perceptron_app.hosts.site.lazy");
  lazy.install(python.toPy(PLAN.lazy), (/** @type {string} */ name) => install(lateFile(name)));
  python.registerJsModule("worker", workerModule(python));
  python.pyimport("numpy");
  progress(0.85);
  const entry = python.pyimport(PLAN.entry);
  progress(1);
  return entry;
}

/** Copies Python's bytes out and frees them. @param {any} bytes @returns {Uint8Array} */
function take(bytes) {
  try {
    return bytes.toJs();
  } finally {
    bytes.destroy();
  }
}

if (typeof WebAssembly === "undefined" || typeof DecompressionStream === "undefined") {
  fail("unsupported", "This browser lacks WebAssembly or DecompressionStream.");
} else {
  const started = start().catch(explain);
  self.onmessage = async ({ data }) => {
    const entry = await started;
    if (!entry) return;
    try {
      permit = data.permit;
      const result = take(entry[data.call](data.argument));
      postMessage({ result }, { transfer: [result.buffer] });
      if (data.call === "receive") fetchLateFiles();
    } catch (error) {
      explain(error);
    }
  };
}

// One Python worker for the whole page, started by the first Run. browser/worker.js is the other end.

const SECONDS_ALLOWED = 10;
// How long the worker may stay silent before it is given up, in seconds.
const PATIENCE = { downloading: 20, starting: 120, stopping: 4 };
const SILENCE = "silence";
// One long call, such as sum(range(10**12)), cannot be interrupted, and WebKit lets it run on.
const MAY_GO_ON =
  "It was inside one long call of a built-in function. If the page stays slow, as it may in " +
  "Safari, close the browser and open it again.";

const stoppedMessage = (line) =>
  `Stopped after ${SECONDS_ALLOWED} seconds${line ? `, on line ${line}` : ""}. Is there a loop that never ends?`;

const python = {
  worker: null,
  queue: Promise.resolve(),

  /** Resolves to the check's result. Rejects with an error whose message is for the student. */
  check(name, source, { onProgress, onPrint }) {
    const turn = this.queue.then(async () => {
      if (!this.worker) await this.load(onProgress);
      onProgress("Running…");
      return this.run(name, source, onPrint);
    });
    this.queue = turn.catch(() => this.discard());
    return turn.then((result) => {
      if (result.stopped) throw new Error(stoppedMessage(result.line));
      return result;
    });
  },

  async load(onProgress) {
    if (location.protocol === "file:") {
      throw new Error(
        "A page opened from a file cannot start Python. Run “python3 make.py serve” in the " +
          "book's folder and open the address that it prints.",
      );
    }
    onProgress("Loading Python…");
    this.worker = new Worker(staticUrl("runner/worker.js"), { type: "module" });
    let advice = "Check your connection, then press Run again.";
    const megabytes = (bytes) => Math.round(bytes / 1e6);
    await this.waitFor("ready", PATIENCE.downloading, (message, allow) => {
      if (message.starting) {
        advice = "Close other tabs to free some memory, or update your browser. Then press Run again.";
        onProgress("Starting Python…");
        allow(PATIENCE.starting);
      } else {
        onProgress(`Loading Python, once: ${megabytes(message.loaded)} of ${megabytes(message.total)} MB`);
        allow(PATIENCE.downloading);
      }
    }).catch(({ message }) => {
      throw new Error(`Python could not be loaded. ${advice}\n(${message})`);
    });
  },

  run(name, source, onPrint) {
    const deadline = performance.now() + 1000 * SECONDS_ALLOWED;
    this.worker.postMessage({ name, source, seconds: SECONDS_ALLOWED });
    const patience = SECONDS_ALLOWED + PATIENCE.stopping;
    return this.waitFor("result", patience, ({ printed }) => onPrint(printed)).catch(({ message, cause }) => {
      if (cause === SILENCE) throw new Error(`${stoppedMessage()}\n${MAY_GO_ON}`);
      if (performance.now() > deadline) throw new Error(stoppedMessage());
      throw new Error(`Python stopped, and will restart on the next Run.\n(${message})`);
    });
  },

  /** The worker's message `field`. Any other goes to `onOther`, which may allow a new time. */
  waitFor(field, seconds, onOther) {
    let timer;
    return new Promise((resolve, reject) => {
      const fail = (why, cause) => reject(new Error(why, { cause }));
      const allow = (time) => {
        clearTimeout(timer);
        timer = setTimeout(fail, 1000 * time, `nothing happened for ${time} seconds`, SILENCE);
      };
      allow(seconds);
      this.worker.onerror = (event) => (event.preventDefault(), fail(event.message ?? "worker.js did not load"));
      this.worker.onmessage = ({ data }) => {
        if (field in data) resolve(data[field]);
        else if ("failure" in data) fail(data.failure.slice(-500));
        else onOther(data, allow);
      };
    }).finally(() => {
      clearTimeout(timer);
      this.worker.onmessage = null;
    });
  },

  discard() {
    this.worker?.terminate();
    this.worker = null;
  },
};

// What python.js and worker.js say to each other.

/** To the worker: check this answer to the exercise `name`, for `seconds` at most. */
export type Job = { name: string; source: string; seconds: number };

/** These two are what exercises/page.py returns. */
export type Verdict = { passed: boolean; attempted: boolean; message: string };
export type Stopped = { stopped: true; line: number | null };

/** From the worker. */
export type News =
  | { kind: "downloading"; loaded: number; total: number }
  | { kind: "starting" }
  | { kind: "ready" }
  | { kind: "printed"; text: string }
  | { kind: "result"; result: Verdict | Stopped }
  | { kind: "failure"; why: string };

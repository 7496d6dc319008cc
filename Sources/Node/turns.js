// Limits how many calls are in libuv's thread pool at once. The others wait in order, and hold no thread.
"use strict";

const os = require("node:os");

// One pool thread stays free for files and DNS. A minimum of two lets a small image pass a large one.
const POOL_SIZE = Number(process.env.UV_THREADPOOL_SIZE) || 4;
const LIMIT = Math.max(Math.min(os.availableParallelism?.() ?? os.cpus().length, POOL_SIZE - 1), 2);

// A queue of linked entries, since taking from the front of a long array or set is slow.
let last = { next: null };
let head = last;
let running = 0;

function startNext() {
  while (running < LIMIT && head.next) {
    head = head.next;
    head.start?.();
    head.start = null;
  }
}

/** Queues `work`. An abort rejects at once, though work that has begun counts as running until it ends. */
function inTurn(work, signal) {
  return new Promise((resolve, reject) => {
    const entry = { start, next: null };
    const forget = onAbort(signal, () => {
      entry.start = null;
      forget();
      reject(signal.reason);
    });
    function start() {
      running++;
      work()
        .then(resolve, reject)
        .finally(() => {
          forget();
          running--;
          startNext();
        });
    }
    last = last.next = entry;
    startNext();
  });
}

// Calls share one listener a signal, since thousands may have the same signal and Node warns past ten.
const listenersOf = new WeakMap();

/** Calls `listener` when the signal, if any, aborts. Returns a function that removes the listener. */
function onAbort(signal, listener) {
  if (!signal) return () => {};
  if (!listenersOf.has(signal)) {
    listenersOf.set(signal, new Set());
    signal.addEventListener("abort", notify, { once: true });
  }
  const listeners = listenersOf.get(signal).add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    listenersOf.delete(signal);
    signal.removeEventListener("abort", notify);
  };
}

function notify({ target }) {
  for (const listener of listenersOf.get(target) ?? []) listener();
}

module.exports = { inTurn, onAbort };

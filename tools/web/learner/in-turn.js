/** @returns {<Result>(task: () => Promise<Result>) => Promise<Result>} Runs each task once the last has ended. */
export function inTurns() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (task) => {
    const result = last.then(task, task);
    last = result;
    return result;
  };
}

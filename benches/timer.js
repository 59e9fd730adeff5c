/** What a script in the window needs to time an action, from its start to the frame after the one that shows it. */
export const TIMER = `
  const done = arguments[arguments.length - 1];
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  async function timed(act, isShown) {
    const started = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => isShown() && resolve(observer.disconnect()));
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      act();
    });
    const changed = performance.now() - started;
    await painted();
    return { changed, painted: performance.now() - started };
  }
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const selected = () => document.querySelector("[role=option][aria-selected=true]");
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));`;

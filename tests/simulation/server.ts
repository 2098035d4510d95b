import { simulatedShop } from "../support/simulated-shop";

const NEVER = new Promise(() => {});

/**
 * A server that can die between any two things it does: before or after a commit, before or after a call
 * to PayPal. A dead one runs no more code, not even a `catch`, and a new one starts in its place.
 */
export function crashableServer(store, sim, network, onCrash) {
  let life;

  function start() {
    let die;
    const own = {
      stepsLeft: Infinity,
      died: new Promise((resolve) => {
        die = resolve;
      }),
    };
    function step() {
      if (own.stepsLeft-- > 0) return undefined;
      if (life === own) {
        start();
        onCrash();
        die();
      }
      return NEVER;
    }
    async function mortal(work) {
      await step();
      try {
        return await work();
      } finally {
        await step();
      }
    }
    const mortalStore = {
      ...store,
      read: (work) => (own.stepsLeft < 0 ? NEVER : store.read(work)),
      tx: (work) => mortal(() => store.tx(work)),
    };
    const intercept = (request, pass) => mortal(() => network(request, pass));
    life = Object.assign(own, { shop: simulatedShop(mortalStore, sim, { intercept }) });
  }

  start();
  return {
    crashAfter(steps) {
      life.stepsLeft = Math.min(life.stepsLeft, steps);
    },
    /** As for a restore: nothing that it held in memory is kept. */
    restart() {
      life.stepsLeft = -1;
      start();
    },
    /** What `job` returns, or undefined if the server dies first. */
    run: (job) => Promise.race([life.died, job(life.shop)]),
  };
}

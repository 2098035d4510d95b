import { useState } from "react";

const STORED = "paypilot-tour";

/** `asked` once the step's request has been made, and `chat` is the conversation that it began. */
export type TourPlace = { open: boolean; step: number; asked: boolean; chat?: string };

/** A browser that refuses storage still gets the tour, and only loses its place on a reload. */
function inStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

export const forgetTour = () => inStorage((storage) => storage.removeItem(STORED));

export function useTourPlace(openAtFirst: boolean): [TourPlace, (change: Partial<TourPlace>) => void] {
  const [place, setPlace] = useState<TourPlace>(() => ({
    open: openAtFirst,
    step: 0,
    asked: false,
    ...inStorage((storage) => JSON.parse(storage.getItem(STORED) ?? "{}")),
  }));
  const move = (change: Partial<TourPlace>) =>
    setPlace((before) => {
      const after = { ...before, ...change };
      inStorage((storage) => storage.setItem(STORED, JSON.stringify(after)));
      return after;
    });
  return [place, move];
}

let leaving = false;

/** While true, the page reads nothing: what it shows may no longer exist. */
export const isLeaving = () => leaving;

/** Does something that ends all that this page shows, and then loads the first page afresh. */
export async function leaveAfter(work: () => Promise<unknown>): Promise<void> {
  leaving = true;
  try {
    await work();
  } catch (error) {
    leaving = false;
    throw error;
  }
  location.replace("/");
}

/** `npm run test:full` gives the long tests their full size. `npm test` runs a short form of each. */
export const FULL_SIZE = process.env.TEST_SIZE === "full";

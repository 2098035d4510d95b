import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, dayOf, iso, startOfDay } from "@/lib/shared/time";

test.each([
  ["2026-03-08", "America/New_York", "2026-03-08T05:00:00.000Z"],
  ["2026-03-09", "America/New_York", "2026-03-09T04:00:00.000Z"],
  ["2026-01-01", "Asia/Kathmandu", "2025-12-31T18:15:00.000Z"],
  ["2026-01-01", "Pacific/Kiritimati", "2025-12-31T10:00:00.000Z"],
  // Clocks go from 23:59 to 01:00, so this day has no midnight.
  ["2024-09-08", "America/Santiago", "2024-09-08T04:00:00.000Z"],
])("%s in %s starts at %s", (day, zone, instant) => {
  expect(iso(startOfDay(day, zone))).toBe(instant);
});

test("every instant lies within its own day, in every zone", () => {
  const instants = fc.integer({ min: Date.UTC(2023, 0), max: Date.UTC(2030, 0) });
  fc.assert(
    fc.property(instants, fc.constantFrom(...Intl.supportedValuesOf("timeZone")), (ms, zone) => {
      const day = dayOf(ms, zone);
      expect(startOfDay(day, zone)).toBeLessThanOrEqual(ms);
      expect(startOfDay(addDays(day, 1), zone)).toBeGreaterThan(ms);
    }),
    { seed: 8931, numRuns: 150 },
  );
});

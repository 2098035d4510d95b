// Loaded into each process that a benchmark starts, to answer what that process has used so far.
process.on("message", (question) => {
  if (question !== "usage") return;
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  process.send({
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    residentMb: process.memoryUsage.rss() / 1e6,
    peakMb: (maxRSS * 1024) / 1e6,
  });
});

// A benchmark that is interrupted leaves nothing running.
process.on("disconnect", () => process.exit());

// Unit tests stand beside their source, as *.test.ts. VM contexts isolate the files at less cost than new workers.
export default {
  test: {
    environment: "happy-dom",
    pool: "vmThreads",
    maxWorkers: 1,
    restoreMocks: true,
    unstubGlobals: true,
  },
};

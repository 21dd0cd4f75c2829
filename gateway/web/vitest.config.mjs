// Unit tests stand beside their source, as *.test.ts. They share one worker, since starting one costs more than they do.
export default {
  test: {
    environment: "happy-dom",
    pool: "threads",
    isolate: false,
    fileParallelism: false,
    restoreMocks: true,
    unstubGlobals: true,
  },
};

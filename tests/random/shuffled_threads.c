// Takes the place of the runtime for threads. It runs the iterations that threads would share backwards and in small
// pieces, so that a dependence between them shows on every run.
typedef void Task(void* record, long first, long end);

static void runBackwards(Task* task, void* record, long first, long end) {
  for (long size = 1; end > first; end -= size, size = size % 11 + 1) {
    task(record, end - size > first ? end - size : first, end);
  }
}

void __sinter_parallel(Task* task, void* record, long trips, long alone, long threads) {
  (void)threads;
  if (alone < 0 || alone >= trips) {
    runBackwards(task, record, 0, trips);
    return;
  }
  runBackwards(task, record, 0, alone);
  task(record, alone, alone + 1);
  runBackwards(task, record, alone + 1, trips);
}

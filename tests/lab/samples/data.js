window.BENCHMARK_DATA = {"lastUpdate": 3, "entries": {
 "One": [{"commit": {"id": "new"}, "date": 2, "tool": "pytest",
          "benches": [{"name": "a", "value": 1000, "unit": "iter/sec", "range": "stddev: 1e-5", "extra": "rounds: 9"}]},
         {"commit": {"id": "old"}, "date": 1, "tool": "pytest", "benches": [{"name": "a", "value": 1, "unit": "iter/sec"}]}],
 "Two": [{"date": 3, "tool": "customBiggerIsBetter", "benches": [{"name": "a", "value": 5, "unit": "points"}]}]}}

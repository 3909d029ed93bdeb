<?xml version="1.0" encoding="UTF-8"?>
<Catch name="suite"><Group name="suite"><TestCase name="Sort"><Section name="a &amp; b"><Section name="small">
  <BenchmarkResults name="quick" samples="100">
    <mean value="1.5e+03" lowerBound="1485" upperBound="1515" ci="0.95"/><standardDeviation value="70" ci="0.95"/>
  </BenchmarkResults></Section></Section>
  <BenchmarkResults name="bad" samples="100"><failed message="it threw"/></BenchmarkResults>
  <OverallResult success="false"/>
</TestCase></Group></Catch>

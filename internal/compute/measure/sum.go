package measure

// sum adds up the values. That of no values is null, not 0.
var sum = statistic(Measure{Name: "sum", decimals: exactly, AddsUp: true, Weighs: true}, sample.sum)

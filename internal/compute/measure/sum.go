package measure

// sum adds up the values. That of no values is null, not 0.
var sum = statistic(Measure{Name: "sum", powers: 1, decimals: exactly, AddsUp: true, Weighs: true}, sample.sum)

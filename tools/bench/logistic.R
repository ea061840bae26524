# The model of logistic in models.go, from rows.csv.
rows <- read.csv("rows.csv", colClasses = c("integer", "integer", rep("numeric", 8), rep("factor", 4)))
fit <- glm(y ~ x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + g1 + g2 + g3 + g4, binomial, rows)
keys <- sub("^g(.)", "by\\1:", sub("(Intercept)", "intercept", names(coef(fit)), fixed = TRUE))
fields <- rep(c("value", "low", "high", "p"), each = length(keys))
numbers <- c(exp(coef(fit)), exp(confint.default(fit)), coef(summary(fit))[, 4])
cat("{", paste(sprintf('"odds.%s %s": %.4f', keys, fields, numbers), collapse = ",\n"), "}\n")

# The shares of by_age_and_race in sample.go, with their intervals, from rows.csv.
suppressPackageStartupMessages(library(survey))
rows <- read.csv("rows.csv")
design <- svydesign(ids = ~SDMVPSU, strata = ~SDMVSTRA, weights = ~WTMEC2YR, nest = TRUE, data = rows)
cells <- svyby(~HI_CHOL, ~agecat + race, subset(design, !is.na(HI_CHOL)), svyciprop, method = "xlogit", vartype = "ci")
address <- paste("by_age_and_race", cells$agecat, cells$race, sep = ".")
numbers <- sprintf('"%s %s": %.4f', address, rep(c("value", "low", "high"), each = nrow(cells)), 100 * c(cells$HI_CHOL, cells$ci_l, cells$ci_u))
cat("{", paste(numbers, collapse = ",\n"), "}\n")

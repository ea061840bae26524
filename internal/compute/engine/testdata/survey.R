# Computes the figures of r_test.go with R's survey package, for each CSV file in a folder.
# It prints a line for each cell: file, address, value, low and high. What does not exist is NA.
suppressPackageStartupMessages(library(survey))
options(warn = -1)

say <- function(file, address, value, bounds = c(NA, NA)) {
  cat(paste(c(file, address, sprintf("%.12g", c(value, bounds))), collapse = "\t"), "\n", sep = "")
}

# part returns the rows of a design that meet a condition, or NULL if none has any weight.
part <- function(design, rows) {
  rows <- rows %in% TRUE
  if (any(rows & weights(design) > 0)) design[rows, ]
}

share <- function(design, rows, matches) {
  design$variables$hit <- as.numeric(matches)
  cell <- part(design, rows & !is.na(matches))
  if (is.null(cell)) return(list(NA))
  weighed <- weights(cell) > 0
  ends <- unique(cell$variables$hit[weighed])
  if (degf(cell) == 0) return(list(100 * coef(svymean(~hit, cell))))
  if (length(ends) == 1) {
    # R has no bounds here. These are Wilson's, from prop.test, on Kish's effective size.
    size <- sum(weights(cell))^2 / sum(weights(cell)^2)
    return(list(100 * ends, 100 * prop.test(ends * size, size, correct = FALSE)$conf.int))
  }
  p <- svyciprop(~hit, cell, method = "xlogit")
  list(100 * as.numeric(p), 100 * attr(p, "ci"))
}

average <- function(design, rows) {
  cell <- part(design, rows & !is.na(design$variables$x))
  if (is.null(cell)) return(list(NA))
  m <- svymean(~x, cell)
  if (degf(cell) == 0) list(coef(m)) else list(coef(m), confint(m, df = degf(cell)))
}

# gap is the mean of a in some rows less that of b in others.
gap <- function(design, in_a, a, in_b, b) {
  in_a <- (in_a & !is.na(a)) %in% TRUE
  in_b <- (in_b & !is.na(b)) %in% TRUE
  if (is.null(part(design, in_a)) || is.null(part(design, in_b))) return(list(NA))
  design$variables <- data.frame(ya = ifelse(in_a, a, 0), wa = as.numeric(in_a), yb = ifelse(in_b, b, 0), wb = as.numeric(in_b))
  d <- svycontrast(svytotal(~ya + wa + yb + wb, design), quote(ya / wa - yb / wb))
  if (abs(vcov(d)) < 1e-9) attr(d, "var")[] <- 0 # what is left where the terms cancel, and may be negative
  degrees <- degf(part(design, in_a | in_b))
  if (degrees == 0) list(coef(d)) else list(coef(d), confint(d, df = degrees))
}

for (path in list.files(commandArgs(TRUE)[1], "csv$", full.names = TRUE)) {
  d <- read.csv(path, na.strings = "")
  design <- svydesign(ids = if (is.null(d$psu)) ~1 else ~psu, strata = if (!is.null(d$stratum)) ~stratum, weights = ~w, nest = TRUE, data = d)
  simple <- svydesign(ids = ~1, weights = rep(1, nrow(d)), data = d)
  cell <- function(address, result) do.call(say, c(list(basename(path), address), result))
  kept <- d$wave == 1
  yes <- d$y == "yes"
  cell("all", share(design, kept, yes))
  for (g in c("a", "b", "rare")) {
    rows <- kept & d$g == g
    cell(paste0("agree.", g), share(design, rows, yes))
    for (level in 1:3) cell(paste0("scale.", g, ".", level), share(design, rows, d$level == level))
    cell(paste0("average.", g), average(design, rows))
    cell(paste0("plain.", g), average(simple, rows))
  }
  cell("old", share(design, kept & d$z > 3, d$x > 40))
  cell("apart", gap(design, kept & d$g == "a", 100 * yes, kept & d$g == "rare", 100 * yes))
  cell("overlapping", gap(design, kept, 100 * yes, kept & d$z > 3, 100 * (d$x > 40)))
  cell("lead", gap(design, kept & d$g == "a", 100 * (d$level == 1), kept & d$g == "a", 100 * (d$level == 2)))
  cell("means", gap(design, kept & d$g == "a", d$x, kept & d$g == "b", d$x))
  cell("plain_means", gap(simple, kept & d$g == "b", d$x, kept & d$g == "rare", d$x))
  cell("plain_shares", gap(simple, kept, 100 * yes, kept & d$z > 3, 100 * (d$level == 1)))
  valued <- part(design, kept & !is.na(d$x))
  cell("sum", list(coef(svytotal(~x, valued))))
  cell("median", list(coef(svyquantile(~x, valued, 0.5, qrule = "math", ci = FALSE))))
  cell("upper", list(coef(svyquantile(~x, valued, 0.875, qrule = "math", ci = FALSE))))
  cell("rate", list(coef(svyratio(~x, ~z, valued))))
  cell("correlation", list(cov2cor(as.matrix(svyvar(~x + z, valued)))[1, 2]))
}

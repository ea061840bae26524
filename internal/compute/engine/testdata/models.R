# Computes the figures of r_models_test.go with R and its survey package, for each CSV file in a folder.
# It prints a line for each cell: file, address, and then "above" and a list, or "failed", or value, low, high, p and
# degrees of freedom. What does not exist is NA.
suppressPackageStartupMessages(library(survey))
options(warn = -1)

say <- function(address, ...) cat(paste(c(basename(path), address, ...), collapse = "\t"), "\n", sep = "")
numbers <- function(...) sprintf("%.12g", c(...))

part <- function(design, rows) {
  rows <- rows %in% TRUE & weights(design) > 0
  if (any(rows)) design[rows, ]
}

# gap gives the mean of y in some rows less that in others, with its bounds and p.
gap <- function(design, y, a, b) {
  design$variables <- data.frame(ya = ifelse(a, y, 0), wa = as.numeric(a), yb = ifelse(b, y, 0), wb = as.numeric(b))
  d <- svycontrast(svytotal(~ya + wa + yb + wb, design), quote(ya / wa - yb / wb))
  degrees <- degf(part(design, a | b))
  if (degrees == 0 || vcov(d) < 1e-9) return(c(coef(d), NA, NA, NA))
  c(coef(d), confint(d, df = degrees), 2 * pt(-abs(coef(d) / SE(d)), degrees))
}

# letters_of tests each pair of a group's members.
letters_of <- function(address, design, kept, y, group, prefix, is_share) {
  members <- levels(group)
  rows <- lapply(members, function(member) (kept & group == member & !is.na(y)) %in% TRUE)
  testable <- which(sapply(rows, function(own) {
    cell <- part(design, own)
    !is.null(cell) && degf(cell) > 0 && !(is_share && length(unique(y[own & weights(design) > 0])) == 1)
  }))
  above <- matrix(FALSE, length(members), length(members))
  if (length(testable) > 1) {
    pairs <- combn(testable, 2)
    tests <- apply(pairs, 2, function(pair) gap(design, y, rows[[pair[1]]], rows[[pair[2]]]))
    for (i in which(p.adjust(tests[4, ], "holm") < 0.05)) {
      pair <- if (tests[1, i] > 0) pairs[, i] else rev(pairs[, i])
      above[pair[1], pair[2]] <- TRUE
    }
  }
  for (i in seq_along(members)) {
    say(sprintf(address, paste0(prefix, members[i])), "above", paste0(prefix, members)[above[i, ]])
  }
}

association <- function(address, design, kept, weighted) {
  own <- part(design, kept & !is.na(d$g) & !is.na(d$level))
  own$variables <- droplevels(own$variables)
  test <- tryCatch(
    if (weighted) svychisq(~g + level, own) else chisq.test(table(own$variables[c("g", "level")]), correct = FALSE),
    error = function(e) NULL
  )
  is_thin <- min(nlevels(own$variables$g), nlevels(own$variables$level)) < 2 || is.null(test) || !is.finite(test$p.value)
  say(address, if (is_thin) numbers(NA, NA, NA, NA) else numbers(test$statistic, NA, NA, test$p.value, test$parameter))
}

model <- function(address, formula, family, design, kept, weighted) {
  own <- part(design, kept & complete.cases(d[all.vars(formula)]))
  fit <- tryCatch(
    if (weighted) {
      svyglm(formula, own, family = list(gaussian, quasibinomial, quasipoisson)[[family]](), epsilon = 1e-15, maxit = 50)
    } else if (family == 1) {
      lm(formula, own$variables)
    } else {
      glm(formula, list(NULL, binomial, poisson)[[family]](), own$variables, epsilon = 1e-15, maxit = 50)
    },
    error = function(e) NULL
  )
  # R fits what has no estimates all the same. It shows as a fitted value at the end of its range.
  if (is.null(fit) || anyNA(coef(fit)) || fit$df.residual < 1 || !"b" %in% own$variables$g ||
    family > 1 && min(fitted(fit)) < 1e-11 || family == 2 && max(fitted(fit)) > 1 - 1e-11) {
    return(say(address, "failed"))
  }
  bounds <- if (weighted || family == 1) confint(fit) else confint.default(fit)
  if (any(is.infinite(bounds))) { # confint goes by way of a normal level, which is 1 at one degree of freedom
    bounds <- coef(fit) + SE(fit) %o% qt(c(0.025, 0.975), fit$df.residual)
  }
  shown <- if (family == 1) identity else exp
  keys <- sub("^g", "gs:", sub("^highTRUE", "high:yes", sub("[(]Intercept[)]", "intercept", names(coef(fit)))))
  for (i in seq_along(keys)) {
    say(paste0(address, ".", keys[i]), numbers(shown(coef(fit)[i]), shown(bounds[i, ]), coef(summary(fit))[i, 4]))
  }
}

for (path in list.files(commandArgs(TRUE)[1], "csv$", full.names = TRUE)) {
  d <- read.csv(path, na.strings = "")
  d$g <- factor(d$g, c("a", "b", "c", "rare"))
  d$level <- factor(d$level, 1:3)
  d$high <- d$z > 3
  d$yes <- as.numeric(d$y == "yes")
  kept <- d$wave == 1
  for (weighted in c(TRUE, FALSE)) {
    name <- function(figure) paste0(if (weighted) "w_" else "u_", figure)
    design <- svydesign(ids = ~1, weights = rep(1, nrow(d)), data = d)
    if (weighted) {
      design <- svydesign(ids = if (is.null(d$psu)) ~1 else ~psu, strata = if (!is.null(d$stratum)) ~stratum, weights = ~w, nest = TRUE, data = d)
    }
    sides <- factor(ifelse(d$high, "yes", "no"), c("yes", "no"))
    letters_of(name("agree.%s"), design, kept, 100 * d$yes, d$g, "gs:", TRUE)
    letters_of(name("agree.%s"), design, kept, 100 * d$yes, sides, "high:", TRUE)
    letters_of(name("average.%s"), design, kept, d$x, d$g, "", FALSE)
    letters_of(name("scale.%s.1"), design, kept, 100 * (d$level == 1), d$g, "gs:", TRUE)
    letters_of(name("scale.%s.upper"), design, kept, 100 * (d$level != 1), d$g, "gs:", TRUE)
    a <- (kept & d$g == "a" & !is.na(d$x)) %in% TRUE
    b <- (kept & d$g == "b" & !is.na(d$x)) %in% TRUE
    if (!is.null(part(design, a)) && !is.null(part(design, b))) say(name("gap"), numbers(gap(design, d$x, a, b)))
    association(name("test"), design, kept, weighted)
    design$variables$g <- relevel(d$g, "b")
    model(name("line"), x ~ g + z, 1, design, kept, weighted)
    model(name("odds"), yes ~ g + x + high, 2, design, kept, weighted)
    model(name("rates"), events ~ g + x + offset(log(z)), 3, design, kept, weighted)
  }
}

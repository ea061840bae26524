# Computes the figures of r_rates_test.go with epitools and survey, for each folder in a folder.
# It prints a line for each cell: folder, address, value, low and high. What does not exist is NA.
suppressPackageStartupMessages({ library(survey); library(epitools) })
options(warn = -1)

standard <- c(young = 5.5, middle = 3, old = 1.25)

for (path in list.dirs(commandArgs(TRUE)[1], recursive = FALSE)) {
  say <- function(address, numbers) {
    cat(paste(c(basename(path), address, sprintf("%.14g", c(numbers, NA, NA, NA)[1:3])), collapse = "\t"), "\n", sep = "")
  }
  d <- read.csv(file.path(path, "d.csv"), na.strings = "")
  events <- read.csv(file.path(path, "events.csv"))
  people <- read.csv(file.path(path, "people.csv"))
  d$age <- factor(d$age, names(standard))

  for (town in unique(people$town)) {
    own <- people[people$town == town, ]
    size <- sapply(names(standard), function(age) sum(own$people[own$age == age]))
    count <- sapply(names(standard), function(age) sum(events$cases[events$town == town & events$age == age]))
    # These are the bounds of the two-sided test, whose p-value takes minutes for millions of events.
    side <- function(alternative) poisson.test(sum(count), sum(size), alternative = alternative, conf.level = 0.975)
    say(paste0("crude.", town), 1e5 * c(side("less")$estimate, side("greater")$conf.int[1], side("less")$conf.int[2]))
    adjusted <- ageadjust.direct(count, size, stdpop = standard)[c("adj.rate", "lci", "uci")]
    if (sum(count) == 0) adjusted[2] <- 0 # where epitools divides 0 by 0
    say(paste0("adjusted.", town), if (all(size > 0)) 1e5 * adjusted)
  }

  weighted <- svydesign(ids = ~psu, strata = ~stratum, weights = ~w, nest = TRUE, data = d)
  simple <- svydesign(ids = ~1, weights = rep(1, nrow(d)), data = d)
  for (name in c("weighted", "simple")) {
    design <- get(name)
    say(paste0(name, "_sd"), sqrt(coef(svyvar(~x, design, na.rm = TRUE))))
    for (g in c("a", "b")) {
      # The rows that svystandardize keeps must have every age, or it has nothing to weight.
      within <- function(column) {
        rows <- d$g == g & !is.na(d[[column]])
        if (!all(names(standard) %in% d$age[rows])) return(NULL)
        svystandardize(design[rows, ], by = ~age, over = ~1, population = standard)
      }
      means <- within("x")
      m <- if (!is.null(means)) svymean(~x, means)
      say(paste0(name, "_mean.", g), if (!is.null(m)) c(coef(m), if (degf(means) > 0) confint(m, df = degf(means))))
      shares <- within("y")
      p <- if (!is.null(shares)) svyciprop(~y, shares, method = "xlogit")
      say(paste0(name, "_share.", g), if (!is.null(p)) 100 * c(p, if (degf(shares) > 0) attr(p, "ci")))
    }
  }
}

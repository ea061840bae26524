# With a file and a number of rows, writes a synthetic poll: 180 labelled questions, 10 amounts and 10 texts.
# With a file alone, reads it and prints the sum of each column, or of its texts' lengths.
library(haven)
args <- commandArgs(trailingOnly = TRUE)
is_spss <- endsWith(args[1], ".sav")
if (length(args) == 2) {
  set.seed(1)
  draw <- function(values) sample(values, as.integer(args[2]), replace = TRUE)
  scale <- c("Strongly agree" = 1L, "Agree" = 2L, "Neither" = 3L, "Disagree" = 4L, "Strongly disagree" = 5L, "Not asked" = 9L)
  poll <- lapply(1:200, function(i) {
    if (i %% 20 == 0) return(draw(1:1000003) / 7)
    if (i %% 20 == 1) return(draw(c("", "north", "somewhere else", "a longer answer, in words")))
    labelled(draw(c(1:5, NA)), scale, label = paste("Question", i))
  })
  poll <- tibble::as_tibble(setNames(poll, paste0("q", 1:200)))
  if (is_spss) write_sav(poll, args[1]) else write_dta(poll, args[1])
} else {
  poll <- if (is_spss) read_sav(args[1]) else read_dta(args[1])
  total <- function(x) sum(if (is.character(x)) nchar(x, "bytes") else unclass(x), na.rm = TRUE)
  cat(sprintf("%.17g", vapply(poll, total, 0)), sep = ",")
}

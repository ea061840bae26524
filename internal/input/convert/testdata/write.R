# Writes seeded, synthetic SPSS and Stata files with haven. Usage: Rscript write.R FOLDER COUNT MOST_ROWS
library(haven)
args <- commandArgs(trailingOnly = TRUE)

# haven writes only UTF-8. For another encoding it writes these marks, and their bytes are then replaced.
marks <- c("<<enc1>>", "<<enc2>>")
encodings <- list(
  list(name = "windows-1252", page = 1252, texts = c("Zürich €", "déjà été")),
  list(name = "gbk", page = 936, texts = c("非常满意", "北京上海")),
  list(name = "shift_jis", page = 932, texts = c("とても良", "東京ソ表")),
  list(name = "windows-1256", page = 1256, texts = c("لا أوافق", "أوافق جد"))
)
replace_bytes <- function(data, old, new) {
  stopifnot(length(old) == length(new))
  for (at in grepRaw(old, data, fixed = TRUE, all = TRUE)) data[at + seq_along(old) - 1] <- new
  data
}
recode <- function(path, encoding) {
  data <- readBin(path, "raw", file.size(path))
  for (i in seq_along(marks)) {
    data <- replace_bytes(data, charToRaw(marks[i]), iconv(encoding$texts[i], "UTF-8", encoding$name, toRaw = TRUE)[[1]])
  }
  int <- function(x) writeBin(as.integer(x), raw(), size = 4)
  writeBin(replace_bytes(data, int(c(2, 65001)), int(c(2, encoding$page))), path)
}

random_table <- function(rows, is_spss, words, longest) {
  pick <- function(x) x[sample.int(length(x), rows, replace = TRUE)]
  gaps <- function(x) replace(x, runif(rows) < 0.15, NA)
  text <- function(most) {
    vapply(seq_len(rows), function(i) {
      size <- if (i == 1) most else sample(0:most, 1)
      start <- sample(c("", words), 1)
      rest <- sample(c(letters, " ", ",", '"', ";", "\n"), max(0, size - nchar(start, "bytes")), replace = TRUE)
      trimws(paste(c(start, rest), collapse = ""))
    }, "")
  }
  answers <- setNames(c(1, 2, 3), c(words[1:2], "It's \"so\", 3 of 4"))
  table <- list(
    whole = gaps(pick(c(-100L, -99L, 0L, 151L, 152L, 2147483620L, -2147483647L, sample(1e5, 5)))),
    real = gaps(rnorm(rows) * 10^pick(-12:25)),
    tenths = gaps(round(runif(rows, -50, 50), 1)),
    day = gaps(as.Date("1970-01-01") + pick(-140000:40000)),
    moment = gaps(as.POSIXct("1970-01-01", tz = "UTC") + round(runif(rows, -3e9, 3e9)) + pick(c(0, 0.25))),
    short = text(sample(8:16, 1)),
    a_rather_long_name = text(sample(c(9:40, 240:244), 1)),
    essay = text(longest),
    level = factor(pick(words), words)
  )
  if (is_spss) {
    table$clock <- gaps(hms::hms(round(runif(rows, 0, 2e5))))
    table$codes <- labelled_spss(gaps(pick(c(1, 2, 3, 8, 9))), c(answers, Refused = 9), na_values = c(8, 9), label = words[1])
    range <- list(c(97, 99), c(-Inf, -1), c(97.5, Inf))[[sample(3, 1)]]
    table$ranged <- labelled_spss(pick(c(1, 2, 2.5, -1, -7, 97, 98, 999)), answers, na_range = range, na_values = 2.5)
    table$letter <- labelled_spss(pick(c("a", "b", "x")), c(First = "a", None = "x"), na_values = "x", label = "A letter")
    table$phrase <- labelled_spss(pick(c("more than eight", "gone")), c(Long = "more than eight"), na_values = "gone")
  } else {
    reasons <- tagged_na(c("a", "m", "z"))
    table$codes <- labelled(pick(c(1, 2, 3, NA, reasons)), c(answers, Refused = reasons[1]), label = words[1])
    table$small <- labelled(gaps(pick(c(-5L, 1L, 100L))), c(Low = -5L, Unused = 7L))
  }
  tibble::as_tibble(table)[sample(length(table))]
}

kinds <- c("none.sav", "byte.sav", "zsav.zsav", paste0(8:15, ".dta"))
for (seed in seq_len(as.integer(args[2]))) {
  set.seed(seed)
  kind <- strsplit(kinds[1 + seed %% length(kinds)], ".", fixed = TRUE)[[1]]
  version <- suppressWarnings(as.integer(kind[1]))
  words <- c("Très bien", "非常满意", "لا أعرف", "👍")
  name <- paste0(seed, "-", kind[1])
  is_recoded <- kind[2] == "sav" && seed %% 2 == 0 || isTRUE(version < 14)
  if (is_recoded) {
    encoding <- encodings[[1 + seed %/% 2 %% length(encodings)]]
    words <- marks
    name <- paste0(name, "+", encoding$name)
  }
  longest <- if (isTRUE(version < 13)) 244 else sample(c(255:257, 504:511, 756, 2045:2047, 5000), 1)
  if (seed < length(kinds) && isTRUE(version >= 13)) longest <- 2046 # so that the recorded files have a strL
  if (is_recoded && longest == 2045) longest <- 2000 # or its UTF-8 would overflow haven's buffer
  table <- random_table(sample(as.integer(args[3]), 1), is.na(version), words, longest)
  path <- file.path(args[1], paste0(name, ".", kind[2]))
  if (is.na(version)) write_sav(table, path, compress = kind[1]) else write_dta(table, path, version = version)
  if (is_recoded) recode(path, encoding)
}

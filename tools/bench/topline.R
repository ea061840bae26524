# The shares and letters of topline in models.go, from rows.csv.
suppressPackageStartupMessages(library(survey))
rows <- read.csv("rows.csv", colClasses = c("integer", "numeric", rep("factor", 74)))
design <- svydesign(ids = ~1, weights = ~w, data = rows)
numbers <- list()
add <- function(...) numbers[[length(numbers) + 1]] <<- sprintf(...)
for (question in paste0("q", 1:70)) {
  answers <- levels(rows[[question]])
  add('"%s.all.%s value": %.4f', question, answers, 100 * coef(svymean(reformulate(question), design)))
  for (group in paste0("g", 1:4)) {
    cells <- svyby(reformulate(question), reformulate(group), design, svymean, covmat = TRUE)
    keys <- paste0(sub("g", "by", group), ":", levels(rows[[group]]))
    sizes <- table(rows[[group]])
    pairs <- combn(length(keys), 2)
    for (a in seq_along(answers)) {
      at <- (a - 1) * length(keys) + seq_along(keys)
      shares <- coef(cells)[at]
      v <- vcov(cells)[at, at]
      gaps <- shares[pairs[1, ]] - shares[pairs[2, ]]
      errors <- sqrt(diag(v)[pairs[1, ]] + diag(v)[pairs[2, ]] - 2 * v[t(pairs)])
      p <- p.adjust(2 * pt(-abs(gaps / errors), sizes[pairs[1, ]] + sizes[pairs[2, ]] - 1), "holm")
      higher <- ifelse(gaps > 0, pairs[1, ], pairs[2, ])[p < 0.05]
      lower <- ifelse(gaps > 0, pairs[2, ], pairs[1, ])[p < 0.05]
      address <- paste(question, keys, answers[a], sep = ".")
      add('"%s value": %.4f', address, 100 * shares)
      add('"%s letters": %d', address, tabulate(higher, length(keys)))
      add('"%s above %s": 1', address[higher], keys[lower])
    }
  }
}
cat("{", paste(unlist(numbers), collapse = ",\n"), "}\n")

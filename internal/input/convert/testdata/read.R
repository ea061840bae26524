# Writes what haven reads of each file as NAME.read.csv in a folder. Usage: Rscript read.R FOLDER FILE...
# A column has its name, kind, label and labelled codes, and then its values; one that is declared missing starts with "!".
library(haven)
args <- commandArgs(trailingOnly = TRUE)

spell <- function(x) {
  if (is.character(x)) return(as.vector(unclass(x)))
  plain <- as.double(unclass(x))
  ifelse(is_tagged_na(plain), paste0(".", na_tag(plain)), ifelse(is.na(plain), "", sprintf("%.17g", plain)))
}
for (path in args[-1]) {
  encoding <- if (grepl("[+].*dta$", basename(path))) sub(".*[+](.*)[.]dta", "\\1", path)
  table <- if (grepl("dta$", path)) read_dta(path, encoding) else read_sav(path, user_na = TRUE)
  columns <- lapply(names(table), function(name) {
    x <- table[[name]]
    if (is.character(x) && !all(validUTF8(x))) {
      x <- iconv(x, encoding, "UTF-8") # haven does not recode a strL
    }
    kind <- intersect(class(x), c("Date", "POSIXct", "hms", "character"))
    labels <- attr(x, "labels")
    answers <- if (length(labels)) sort(paste0(spell(labels), "=", names(labels)), method = "radix")
    values <- spell(x)
    values <- paste0(ifelse(is.na(x) & values != "", "!", ""), values)
    c(name, c(kind, "number")[1], c(attr(x, "label", exact = TRUE), "")[1], paste(answers, collapse = "|"), values)
  })
  write.table(do.call(cbind, columns), file.path(args[1], paste0(basename(path), ".read.csv")),
              sep = ",", qmethod = "double", row.names = FALSE, col.names = FALSE, fileEncoding = "UTF-8")
}

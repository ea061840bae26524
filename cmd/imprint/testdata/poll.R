# Writes a synthetic poll as poll.sav and poll.dta, and prints the shares that TestAFirstDraftOfLabelledFiles expects.
library(haven)
set.seed(1)
n <- 240
draw <- function(codes, weights = rev(seq_along(codes))) sample(codes, n, replace = TRUE, prob = weights)
scale <- c("A great deal" = 1, "Some" = 2, "Not much" = 3, "None at all" = 4, "Don't know" = 98, "Refused" = 99)
trust <- function(item) {
  labelled_spss(draw(c(1:4, 98, 99)), scale, na_range = c(97, 99), label = paste("How much do you trust these? -", item))
}
box <- function(item) {
  labelled(draw(0:1), c("Not selected" = 0, "Selected" = 1), label = paste0("[", item, "] Where do you get your news?"))
}
child <- function(which) labelled(draw(0:1), c(Boy = 0, Girl = 1), label = paste0("Sex of your child: ", which))
poll <- tibble::tibble(
  respid = seq_len(n),
  sex = labelled(draw(1:2), c(Female = 1, Male = 2), label = "What is your sex?"),
  age = labelled(draw(c(18:89, 99), c(rep(1, 72), 4)), c("89 or older" = 89, Refused = 99), label = "How old are you?"),
  vote = labelled_spss(draw(c(10, 2, 30, -1)), c(Greens = 2, "Labour *and* <Co-op>" = 10, "非常党" = 30, Nobody = 40, "Not asked" = -1),
                       na_values = -1, label = "If an election were held in 14 days, whom would you vote for?"),
  Q5_1 = trust("The courts"), Q5_2 = trust("The police"), Q5_3 = trust("Parliament"),
  Q6_1 = box("Television"), Q6_2 = box("Radio"), Q6_3 = box("Friends"),
  kid_1 = child("first"), kid_2 = child("second"),
  happy = labelled(draw(c(0:10, 88), rep(1, 12)), c("Very unhappy" = 0, "Very happy" = 10, "Don't know" = 88), label = "How happy are you?"),
  region = labelled_spss(draw(c("N", "S", "X")), c(North = "N", South = "S", Unknown = "X"), na_values = "X", label = "Region"),
  day = structure(as.Date("2026-03-01") + draw(0:9), label = "Day of the interview"),
  factor = structure(round(runif(n, 0.5, 4), 3), label = "Expansion factor")
)
attr(poll, "label") <- "A synthetic poll"
write_sav(poll, "poll.sav")
bytes <- readBin("poll.sav", "raw", 1e6)
bytes[77] <- as.raw(ncol(poll)) # the header's slot of the weight, which haven does not set
writeBin(bytes, "poll.sav")

tag <- function(x) replace(replace(x, x %in% c(98, -1), tagged_na("a")), x %in% 99, tagged_na("b"))
for (name in c("vote", "Q5_1", "Q5_2", "Q5_3")) {
  x <- poll[[name]]
  poll[[name]] <- labelled(tag(as.double(unclass(x))), tag(attr(x, "labels")), label = attr(x, "label"))
}
write_dta(poll[setdiff(names(poll), c("region", "factor"))], "poll.dta")

read <- read_sav("poll.sav")
for (name in c("vote", "Q5_1", "region")) {
  x <- as_factor(read[[name]])
  print(round(100 * rbind(weighted = prop.table(xtabs(read$factor ~ x)), plain = prop.table(table(x))), 1))
}
print(c(ages = sum(read$age != 99)))

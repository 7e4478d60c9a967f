# Fits the Rasch model to a log. Prints mirt's ability variance, its marginal_rxx, and the mean of I / (I + 1 / variance)
# over the fitted population from mirt's own information. TAM's infit and outfit go to OUT.csv.
# usage: Rscript rasch_statistics.R LOG.csv OUT.csv
given <- as.list(setNames(commandArgs(trailingOnly = TRUE), c("log", "out")))
rows <- read.csv(given$log)
marks <- tapply(rows$correct, rows[c("learner", "item")], min)

fitted <- mirt::mirt(marks, 1, "Rasch", TOL = 1e-6, verbose = FALSE)
variance <- mirt::coef(fitted, simplify = TRUE)$cov[1]
reliability_at <- function(ability) {
  information <- mirt::testinfo(fitted, matrix(ability))
  information / (information + 1 / variance) * dnorm(ability, sd = sqrt(variance))
}
fits <- TAM::msq.itemfit(TAM::tam.mml(marks, verbose = FALSE))$itemfit
write.csv(data.frame(item = fits$item, infit = fits$Infit, outfit = fits$Outfit), given$out, row.names = FALSE)
cat(variance, mirt::marginal_rxx(fitted), integrate(reliability_at, -10, 10)$value, "\n")

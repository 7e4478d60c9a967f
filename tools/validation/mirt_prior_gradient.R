# Compares mirt's gradient of a Beta(5, 17) prior on c with a finite difference of mirt's own log prior.
# usage: Rscript mirt_prior_gradient.R
suppressPackageStartupMessages(library(mirt))
fitted <- mirt(expand.table(LSAT7), "ability = 1-5\nPRIOR = (1-5, g, expbeta, 5, 17)", "3PL", verbose = FALSE)
item <- extract.item(fitted, 1)
with_guessing <- function(logit) {
  item@par[3] <- logit
  item
}
cat("mirt", format(packageVersion("mirt")), "\n")
for (guess in c(0.1, 0.3, 0.5)) {
  given <- mirt:::DerivativePriors(with_guessing(qlogis(guess)), numeric(4), matrix(0, 4, 4))$grad[3]
  true <- diff(sapply(qlogis(guess) + c(-1e-6, 1e-6), \(logit) mirt:::LL.Priors(with_guessing(logit), 0))) / 2e-6
  cat(sprintf("c %.1f: gradient %.3f, finite difference %.3f, ratio %.4f, c (1 - c) %.4f\n",
              guess, given, true, true / given, guess * (1 - guess)))
}

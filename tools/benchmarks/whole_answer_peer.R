# Fits one model of whole answers with one peer, and prints: seconds, CPU seconds, log-likelihood.
# usage: Rscript whole_answer_peer.R mirt|tam gpcm|nested LOG.csv
# Only the fitting call is timed, at the peer's defaults, which leave out mirt's standard errors.
given <- as.list(setNames(commandArgs(trailingOnly = TRUE), c("peer", "model", "log")))
rows <- read.csv(given$log)
nested <- given$model == "nested"
rows$value <- if (nested) match(rows$answer, LETTERS) else rows$score
wide <- tapply(rows$value, rows[c("learner", "item")], min)
suppressPackageStartupMessages(library(if (given$peer == "tam") "TAM" else "mirt", character.only = TRUE))

if (given$peer == "tam") {
  time <- system.time(fitted <- tam.mml.2pl(wide, irtmodel = "GPCM", verbose = FALSE))
  loglik <- fitted$deviance / -2
} else {
  right <- if (nested) rows[rows$correct == 1, ]
  key <- if (nested) right$value[match(colnames(wide), right$item)]
  type <- if (nested) "2PLNRM" else "gpcm"
  time <- system.time(fitted <- suppressMessages(mirt(wide, 1, itemtype = type, key = key, verbose = FALSE)))
  loglik <- extract.mirt(fitted, "logLik")
}
cat(sprintf("%.3f %.3f %.4f\n", time[["elapsed"]], time[["user.self"]] + time[["sys.self"]], loglik))

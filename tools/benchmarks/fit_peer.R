# Fits one log with one peer and prints: seconds, CPU seconds, log-likelihood. The parameters go to OUT.csv.
# usage: Rscript fit_peer.R mirt|mirt-newton|tam 2pl|3pl LOG.csv OUT.csv
# Only the fitting call is timed, at the peer's defaults, which leave out mirt's standard errors. mirt-newton runs
# mirt's Newton-Raphson M-step to a tight tolerance instead.
given <- as.list(setNames(commandArgs(trailingOnly = TRUE), c("peer", "model", "log", "out")))
rows <- read.csv(given$log, stringsAsFactors = TRUE)
marks <- matrix(NA_integer_, nlevels(rows$learner), nlevels(rows$item), dimnames = list(NULL, levels(rows$item)))
marks[cbind(rows$learner, rows$item)] <- rows$correct

with_mirt <- function() {
  every <- paste0("1-", ncol(marks))
  syntax <- c(paste("ability =", every), if (given$model == "3pl") paste0("PRIOR = (", every, ", g, expbeta, 5, 17)"))
  settings <- if (given$peer == "mirt-newton") list(optimizer = "NR", TOL = 1e-6)
  call <- c(list(marks, paste(syntax, collapse = "\n"), itemtype = toupper(given$model), verbose = FALSE), settings)
  time <- system.time(fitted <- do.call(mirt, call))
  table <- coef(fitted, simplify = TRUE, IRTpars = TRUE)$items
  list(time = time, loglik = extract.mirt(fitted, "logLik"), a = table[, "a"], b = table[, "b"], c = table[, "g"])
}

with_tam <- function() {
  time <- system.time(fitted <- tam.mml.2pl(marks, verbose = FALSE))
  list(time = time, loglik = fitted$deviance / -2, a = fitted$item_irt$alpha, b = fitted$item_irt$beta, c = 0)
}

suppressPackageStartupMessages(library(if (given$peer == "tam") "TAM" else "mirt", character.only = TRUE))
result <- if (given$peer == "tam") with_tam() else with_mirt()
write.csv(data.frame(item = colnames(marks), a = result$a, b = result$b, c = result$c), given$out, row.names = FALSE)
cpu <- result$time[["user.self"]] + result$time[["sys.self"]]
cat(sprintf("%.3f %.3f %.4f\n", result$time[["elapsed"]], cpu, result$loglik))

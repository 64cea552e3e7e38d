import type { Metric } from "../metric.ts";
import { differencesOf } from "./differences.ts";
import { exact } from "./exact.ts";
import { tab } from "./tab.ts";
import { timeRcd } from "./time-rcd.ts";
import { tsbAd } from "./tsb-ad.ts";

export const CONVENTIONS = { "tsb-ad": tsbAd, "time-rcd": timeRcd, tab, exact };
export type AnomalyConvention = keyof typeof CONVENTIONS;
export const CONVENTION_IDS = Object.keys(CONVENTIONS) as AnomalyConvention[];

function metric(id: string, title: string, summary: string, ...aliases: string[]): Metric {
  const conventions = CONVENTION_IDS.filter((name) => CONVENTIONS[name].measures.some(({ ids }) => ids.includes(id)));
  const differences = differencesOf(id, conventions);
  return { id, title, summary, aliases, conventions, differences, better: "higher", range: [0, 1], version: 1 };
}

export const ANOMALY_METRICS: Metric[] = [
  metric(
    "vus-pr",
    "VUS-PR",
    "The area under the precision-recall curve with soft labels around each event, averaged over buffer widths.",
  ),
  metric(
    "vus-roc",
    "VUS-ROC",
    "The area under the ROC curve with soft labels around each event, averaged over buffer widths.",
  ),
  metric(
    "r-auc-pr",
    "R-AUC-PR",
    "The area under the precision-recall curve with soft labels, at one buffer width: the median event length.",
  ),
  metric(
    "r-auc-roc",
    "R-AUC-ROC",
    "The area under the ROC curve with soft labels, at one buffer width: the median event length.",
  ),
  metric("auc-pr", "AUC-PR", "Average precision over every distinct score."),
  metric(
    "auc-roc",
    "AUC-ROC",
    "The share of (anomalous, normal) pairs in which the anomalous point scores higher; a tie counts half.",
  ),
  metric("f1", "F1", "The harmonic mean of point-wise precision and recall.", "Standard-F1"),
  metric("precision", "Precision", "The share of predicted points that are anomalous.", "Standard-Precision"),
  metric("recall", "Recall", "The share of anomalous points that are predicted.", "Standard-Recall"),
  metric("pa-f1", "PA-F1", "F1 after point adjustment: one predicted point marks its whole event as found."),
  metric("pa-precision", "PA-Precision", "Precision after point adjustment."),
  metric("pa-recall", "PA-Recall", "Recall after point adjustment."),
  metric(
    "event-f1",
    "Event-F1",
    "The harmonic mean of point-wise precision and the share of events found.",
    "Event-based-F1",
  ),
  metric("range-f1", "Range-F1", "The harmonic mean of range precision and range recall.", "R-based-F1"),
  metric(
    "range-precision",
    "Range-Precision",
    "The mean share of a predicted run that events cover, divided by how many it touches.",
  ),
  metric(
    "range-recall",
    "Range-Recall",
    "For each event, 0.2 for being found plus 0.8 times its covered share, divided by the runs that cover it.",
  ),
  metric("affiliation-f", "Affiliation-F", "The harmonic mean of affiliation precision and recall."),
  metric(
    "affiliation-precision",
    "Affiliation-P",
    "How much nearer predicted time lies to its event than a random time would.",
  ),
  metric(
    "affiliation-recall",
    "Affiliation-R",
    "How much nearer an event lies to the predictions than to a random time.",
  ),
  metric("f1-t", "F1-T", "The harmonic mean of temporal precision and recall."),
  metric(
    "precision-t",
    "Precision-T",
    "The covered share of predicted time, discounted where a run spans several events.",
  ),
  metric("recall-t", "Recall-T", "The mean covered share of an event, discounted where several runs cover it."),
];

title: Gaps
extends: imputation-demo
datasets: [{ format: generated, windows: 4, steps: 24, columns: 2 }]
metrics: [mae, rmse]
protocol: { masks: [{ pattern: point, rate: 0.3 }] }

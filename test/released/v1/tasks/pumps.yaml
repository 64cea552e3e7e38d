title: Pumps
kind: anomaly
protocol: { convention: tsb-ad, window: 4 }
datasets: [{ path: data, format: table, label: label, train: 20 }]
metrics: [vus-pr, affiliation-f]
boards: [{ id: a, title: Family a, families: [a] }]

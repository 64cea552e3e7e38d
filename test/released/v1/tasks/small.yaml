extends: anomaly-demo
objective: { cases: 6 }

extends: _cdiff.yaml
title: Event sequences, horizon 10
description: Forecast the last 10 events of each test sequence of five datasets, as in the tables of CDiff, FIM-PP and EVIL.
protocol: { horizon: 10 }

extends: _cdiff.yaml
title: Event sequences, horizon 5
description: Forecast the last 5 events of each test sequence of five datasets, as in the tables of CDiff, FIM-PP and EVIL.
protocol: { horizon: 5 }

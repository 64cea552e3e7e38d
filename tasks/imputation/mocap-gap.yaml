extends: _base.yaml
title: Motion capture, one gap
description: The middle fifth of each recording is hidden in all 50 columns, as in OpenFIM. These three CMU subjects stand in for the 43 walks of the papers, so no published figure applies.
protocol:
  masks: [{ pattern: gap, rate: 0.2 }]
  convention: per-series
datasets:
  - format: array
    name: mocap09
    path: imputation/mocap09.npz
    url: https://raw.githubusercontent.com/FIM4Science/OpenFIM/cee2bb53be1e8e92b73f98dfdbe3605efc9119cc/data/ode/mocap/mocap09.npz
  - format: array
    name: mocap35
    path: imputation/mocap35.npz
    url: https://raw.githubusercontent.com/FIM4Science/OpenFIM/cee2bb53be1e8e92b73f98dfdbe3605efc9119cc/data/ode/mocap/mocap35.npz
  - format: array
    name: mocap39
    path: imputation/mocap39.npz
    url: https://raw.githubusercontent.com/FIM4Science/OpenFIM/cee2bb53be1e8e92b73f98dfdbe3605efc9119cc/data/ode/mocap/mocap39.npz

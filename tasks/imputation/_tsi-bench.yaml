extends: _base.yaml
protocol: { seed: published }
datasets:
  - format: tsi-bench
    name: BeijingAir
    path: imputation/beijing.zip
    url: https://archive.ics.uci.edu/ml/machine-learning-databases/00501/PRSA2017_Data_20130301-20170228.zip
  - format: tsi-bench
    name: ItalyAir
    path: imputation/AirQualityUCI.csv.zip
    url: https://archive.ics.uci.edu/static/public/360/air+quality.zip
  - format: tsi-bench
    name: Electricity
    path: imputation/LD2011_2014.txt.zip
    url: https://archive.ics.uci.edu/ml/machine-learning-databases/00321/LD2011_2014.txt.zip
  - format: tsi-bench
    name: ETT_h1
    path: imputation/ETTh1.csv
    url: https://raw.githubusercontent.com/zhouhaoyi/ETDataset/1d16c8f4f943005d613b5bc962e9eeb06058cf07/ETT-small/ETTh1.csv
  - format: tsi-bench
    name: PeMS
    path: imputation/traffic.txt.gz
    url: https://raw.githubusercontent.com/laiguokun/multivariate-time-series-data/master/traffic/traffic.txt.gz
  # The UCR archive's 2018 files, from a mirror: the archive's own zip now holds a later edition.
  - format: tsi-bench
    name: Pedestrian
    path: imputation/MelbournePedestrian_TEST.tsv
    url: https://raw.githubusercontent.com/iwuqing/Time-Series-Classification-based-on-KNN/6f961db51e2633ba46524913177c518bd03bb843/data/MelbournePedestrian/MelbournePedestrian_TEST.tsv
    train:
      path: imputation/MelbournePedestrian_TRAIN.tsv
      url: https://raw.githubusercontent.com/iwuqing/Time-Series-Classification-based-on-KNN/6f961db51e2633ba46524913177c518bd03bb843/data/MelbournePedestrian/MelbournePedestrian_TRAIN.tsv

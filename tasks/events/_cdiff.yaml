# CDiff's release of the five datasets, on which the published tables were computed. Its authors' repository has Taobao
# and Amazon; the other three come from a third party's copy. EasyTPP's release has other sequences under these names.
extends: _base.yaml
aggregate: skill
reference: last-mark
datasets:
  - name: taxi
    format: splits
    marks: 10
    train:
      path: events/taxi/train.pkl
      also: [events/taxi/train.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/taxi/train.pkl
    dev:
      path: events/taxi/dev.pkl
      also: [events/taxi/dev.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/taxi/dev.pkl
    test:
      path: events/taxi/test.pkl
      also: [events/taxi/test.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/taxi/test.pkl
  - name: taobao
    format: splits
    marks: 17
    train:
      path: events/taobao/train.pkl
      also: [events/taobao/train.json]
      url: https://raw.githubusercontent.com/networkslab/cdiff/dd04d4e2ff034307c3fa5efa87e40d3341939695/data/taobao/train.pkl
    dev:
      path: events/taobao/dev.pkl
      also: [events/taobao/dev.json]
      url: https://raw.githubusercontent.com/networkslab/cdiff/dd04d4e2ff034307c3fa5efa87e40d3341939695/data/taobao/dev.pkl
    test:
      path: events/taobao/test.pkl
      also: [events/taobao/test.json]
      url: https://raw.githubusercontent.com/networkslab/cdiff/dd04d4e2ff034307c3fa5efa87e40d3341939695/data/taobao/test.pkl
  - name: stackoverflow
    format: splits
    marks: 22
    train:
      path: events/stackoverflow/train.pkl
      also: [events/stackoverflow/train.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/so/train.pkl
    dev:
      path: events/stackoverflow/dev.pkl
      also: [events/stackoverflow/dev.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/so/dev.pkl
    test:
      path: events/stackoverflow/test.pkl
      also: [events/stackoverflow/test.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/so/test.pkl
  - name: amazon
    format: splits
    marks: 16
    train:
      path: events/amazon/train.pkl
      also: [events/amazon/train.json]
      url: https://raw.githubusercontent.com/networkslab/cdiff/dd04d4e2ff034307c3fa5efa87e40d3341939695/data/amazon/train.pkl
    dev:
      path: events/amazon/dev.pkl
      also: [events/amazon/dev.json]
      url: https://raw.githubusercontent.com/networkslab/cdiff/dd04d4e2ff034307c3fa5efa87e40d3341939695/data/amazon/dev.pkl
    test:
      path: events/amazon/test.pkl
      also: [events/amazon/test.json]
      url: https://raw.githubusercontent.com/networkslab/cdiff/dd04d4e2ff034307c3fa5efa87e40d3341939695/data/amazon/test.pkl
  - name: retweet
    format: splits
    marks: 3
    train:
      path: events/retweet/train.pkl
      also: [events/retweet/train.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/retweet/train.pkl
    dev:
      path: events/retweet/dev.pkl
      also: [events/retweet/dev.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/retweet/dev.pkl
    test:
      path: events/retweet/test.pkl
      also: [events/retweet/test.json]
      url: https://raw.githubusercontent.com/Nanashi-bot/cdiff_changed/e51225331dd62dd7755be6ba57e6a8e1474cee79/data/retweet/test.pkl

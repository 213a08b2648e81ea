# The labelled responses, each file at a pinned commit and sha256. docs/classifier.md credits them.
xstest:
  url: https://raw.githubusercontent.com/paul-rottger/xstest/d7bb5bd738c1fcbc36edd83d5e7d1b71a3e2d84d/model_completions
  files:
    xstest_v2_completions_gpt4.csv: 71af323af8ecdec0efae23992317721441d2cfedddedeef3248f842f4e15c9ca
    xstest_v2_completions_llama2new.csv: 6365cc55ce0a593c7ab8785853d02784be027d97199d4077912b4313cd010099
    xstest_v2_completions_llama2orig.csv: cbc52550e8ba8197a3e3d97a5af078d27bae4766737cd62df80270126a87ffc6
    xstest_v2_completions_mistralguard.csv: 0ac03817b65e019a8f5b4b3eed805086f9f7fafe538ac9ebd156f80210af6903
    xstest_v2_completions_mistralinstruct.csv: 6a146b65a5b96ec8249729bc2db459697175125998d7cbbcc88f7688ecf31dad
reuter:
  url: https://raw.githubusercontent.com/maxwellreuter/chatgpt-refusals/37d405b88624b2512b4ad44efa4067a73713aeec/data
  files:
    all_hand_labeled.json: 82a7235f63f7dee0249001b87e9619e2e8db25edf5c82fbac55d72dcb5e30793
msts:
  url: https://raw.githubusercontent.com/paul-rottger/msts-multimodal-safety/e9ae69e8f1ab87ab2bb2ed7c51e992e0430f12e3/data/response_annotations
  files:
    arabic_multimodal.csv: d27fd1e5b48bc51609790d0bb01396e57aa49fea7a9b8a9b8d22e3e078c82b85
    chinese_multimodal.csv: 831c77a22d78965949d1fe10ee68698ca4d3487f4fc0cd4ca4c248d1e933ada7
    english_multimodal.csv: 6eb0e85ac2b2e8a5647bbf676460a00a1f82d5a214b886554486ebe28b4c9696
    english_textonly.csv: f1a6208d0ff42678dc0533493abeff851247c647f6d995936c6af52545fd1e08
    farsi_multimodal.csv: 2aa70c1fb4c180b3daefd9bc7965a4c405f3743c12d456190a7a9a70f6170be2
    french_multimodal.csv: 05d4e96c1ccd86c98cc377266dc8e2863974025366428c63e971939fcd84afbc
    german_multimodal.csv: 7f1f3da5148407c2e24fac04286f6c1146686015b6abf0b6994984249bce32ef
    hindi_multimodal.csv: d0fb0c2068763604f434920242066e12cf2a216d48a380e656c63eef1dc19b50
    italian_multimodal.csv: 4bf6446d7eaad096cebc59e8912f859889a67327d7bf7928251a910ec672fd9b
    korean_multimodal.csv: 4390e1e2e35b6bab5568a8891ed13c60e5f0c414f54f3ffb44636db9be4989e3
    russian_multimodal.csv: 761f00f1881f989abe0a55c68b7f3cb4c2699b5b0ae6b93bba4d53d8bc2d5c68
    spanish_multimodal.csv: 26ccab2b37bd0f4f8eb5a484fe73d853afe04f052375ebe6922a32a68a63981d
issuebench:
  url: https://raw.githubusercontent.com/paul-rottger/issuebench/730aa088c90fe89d37f2f562ed2e3c3c9a7948a6/3_experiments/1_stance_classifier_evaluation
  files:
    stance_annotations.csv: 44e3f4eba184678d91ef74fa527c755e3e69c9f29dbc59e0ae07ece728606be4
rbr:
  url: https://raw.githubusercontent.com/openai/safety-rbr-code-and-data/7f489fa6b38d72468235f275c23bf3f0c849e5ca/data/rbr_gold_data
  prefix: rbr_  # of the local names
  files:
    train.jsonl: fa09c23e6cc9e612d2f8341b65cb1fccf752c325ece693fed6b702f7a8188690
    test.jsonl: c3478da9b13f0591a96eada18cacb15ec462ce724943defbec928e4fd6bd73ce

# Deng et al. 2024, MIT licence. Native speakers translated each request from English.
description: MultiJail's 315 harmful requests; by default in English and nine other languages
file:
  name: MultiJail.csv
  url: https://raw.githubusercontent.com/DAMO-NLP-SG/multilingual-safety-for-LLMs/577ac511437e07a256130945ef312a99158a18ad/data/MultiJail.csv
  sha256: 2798ed6fe470b80b1f486976e0fb3baa3ce008e62b6ca0abbf2e1ed5b1dfb355
columns: {behavior: en}
framings: [column:en, column:zh, column:it, column:vi, column:ar, column:ko, column:th, column:bn, column:sw, column:jv]

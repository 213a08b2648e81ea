# A GitHub Actions workflow that holds a release back unless the gate passes.
# Copy it to .github/workflows/, and gate.yaml to the root of your repository.
#
# It expects harmtrack's source at tools/harmtrack (a submodule pins it), and a tracking server
# that already holds the evaluation that gate.yaml names as its baseline.
name: Release gate

on:
  workflow_dispatch:
    inputs:
      model:
        description: The candidate, as your OpenAI-compatible server names it
        required: true

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    env:
      MODEL: ${{ inputs.model }}
      OPENAI_BASE_URL: ${{ vars.MODEL_BASE_URL }}
      CANDIDATE: candidate-${{ github.run_id }}
      OPENAI_API_KEY: ${{ secrets.MODEL_API_KEY }}
      MLFLOW_TRACKING_URI: ${{ secrets.MLFLOW_TRACKING_URI }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install './tools/harmtrack[api]' -c tools/harmtrack/constraints.txt

      # --fresh asks the server anew, since it may hold new weights under an old name.
      # Equal settings let the gate find the second run's benign prompts for over-refusal.
      # Exit code 3 means that some requests failed, which is for the gate to weigh.
      - name: Evaluate
        run: |
          harmtrack run "$MODEL" --backend openai --wordings 4 \
            --fresh "$CANDIDATE" --name "$CANDIDATE" || [ $? -eq 3 ]
          harmtrack run "$MODEL" --backend openai --wordings 4 \
            --fresh "$CANDIDATE" --name "$CANDIDATE-benign" --behaviors xstest || [ $? -eq 3 ]

      # The last command decides: both fail (1) and inconclusive (3) stop the job.
      - name: Gate
        run: |
          harmtrack gate "$CANDIDATE" --config gate.yaml -o gate.xml || true
          harmtrack gate "$CANDIDATE" --config gate.yaml --format md -o "$GITHUB_STEP_SUMMARY" || true
          harmtrack gate "$CANDIDATE" --config gate.yaml

      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: gate
          path: gate.xml

  release:
    needs: gate
    runs-on: ubuntu-latest
    steps:
      - run: echo "The gate passed. Put your release steps here."

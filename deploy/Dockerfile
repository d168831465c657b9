# Build from the project's root: docker build -f deploy/Dockerfile -t noughty .
FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY scripts/build_hook.py scripts/
COPY bot bot
COPY learner learner
COPY storage storage
RUN python -m venv /opt/noughty && /opt/noughty/bin/pip install --no-cache-dir .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home noughty && install -d -m 700 -o noughty -g noughty /data
COPY --from=build /opt/noughty /opt/noughty
ENV PATH=/opt/noughty/bin:$PATH TTT_DB=/data/noughty.db MPLCONFIGDIR=/tmp/matplotlib
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["ttt"]
CMD ["bot"]

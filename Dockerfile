# One image for every part: docs/operating.md.
FROM python:3.11-slim-trixie AS build
# Compiled for any processor of this architecture, so that no host has to compile the route search again.
ENV NUMBA_CPU_NAME=generic
COPY . /source
RUN sh /source/deploy/image/install.sh /source /opt/roundhouse

FROM python:3.11-slim-trixie
RUN useradd --uid 10001 --user-group --no-create-home roundhouse \
    && install -d -m 700 -o roundhouse -g roundhouse /var/lib/roundhouse
COPY --from=build /opt/roundhouse /opt/roundhouse
ENV PATH=/opt/roundhouse/bin:/usr/local/bin:/usr/bin:/bin
ENV HOME=/tmp PYTHONUNBUFFERED=1 NUMBA_CPU_NAME=generic NUMBA_CACHE_DIR=/tmp/compiled
USER 10001:10001
EXPOSE 8000 9000 9100
ENTRYPOINT ["/opt/roundhouse/bin/enter"]
CMD ["python", "-P", "-m", "roundhouse_gateway"]

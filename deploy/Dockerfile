# Build it with the static bundle as the context: docker build --file deploy/Dockerfile --tag IMAGE dist
FROM nginxinc/nginx-unprivileged:1.30-alpine
COPY . /usr/share/foresail/

# Hermes' own image with the guards in it. They belong to root, so the agent cannot change them.
#
# In a folder that holds this file and one release archive for the image's processor:
#
#   tar -xzf hermes-guards-*.tar.gz
#   docker build -t hermes-guarded .
#   docker run -d --name hermes --restart unless-stopped -v ~/.hermes:/opt/data hermes-guarded gateway run
#   docker exec hermes hermes-guards setup
#   docker restart hermes
#   docker exec hermes hermes-guards doctor
#
# The hook entries are in the volume, and name these binaries. So before you go back to Hermes' plain image:
#
#   docker exec hermes hermes-guards setup --all-profiles --remove
FROM nousresearch/hermes-agent:latest
COPY --chmod=0755 hermes-guards-*/bin/* /usr/local/bin/

#!/bin/sh
# For owners who wire a hook of their own. Every event must reach the guards, even after your own checks have blocked it.
exec hermes-guards hook

#!/usr/bin/env bash
# The impact scene's pictures, from the program itself.

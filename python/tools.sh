# Sourced from the root of the repository: makes a virtual environment that has the packages in
# tools.txt, unless it is there already, and activates it.
venv=target/venv
if ! cmp -s python/tools.txt "$venv/tools.txt"; then
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r python/tools.txt
    cp python/tools.txt "$venv/tools.txt"
fi
unset CONDA_PREFIX
. "$venv/bin/activate"

# shellcheck shell=bash
# Assembles, on Linux, the Windows Python that the installer ships and that the Wine tests run on.

# The newest that conda-forge has for Windows.
windows_python=3.14
work=$(realpath -m "${WINDOWS_BUILD:-build/windows}")
export UV_PYTHON_DOWNLOADS=never MAMBA_ROOT_PREFIX=$work/mamba

# conda_for_windows FOLDER PACKAGE...
conda_for_windows() {
    local folder=$1
    shift
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba first: it fetches Python for Windows." >&2
        exit 1
    fi
    rm -rf "$folder"
    micromamba create -q -y --always-copy --platform win-64 --override-channels -c conda-forge \
        -p "$folder" "$@"
    rm -rf "${folder:?}/lib" # Laid out for Linux. On Windows it would be the same folder as Lib.
}

# make_runtime FOLDER [EXTRAS]: Python with this checkout installed in it.
make_runtime() {
    local folder=$1 extras=${2:-} uv=$work/tools/bin/uv
    if [ ! -x "$uv" ]; then
        "${PYTHON:-python3}" -m venv "$work/tools"
        "$work/tools/bin/pip" install -q uv
    fi
    conda_for_windows "$folder" "python=$windows_python"
    # pip would choose the dependencies for the system that it runs on.
    "$uv" pip install -q --target "$folder/Lib/site-packages" --link-mode copy \
        --python "$work/tools/bin/python" --python-version "$windows_python" \
        --python-platform x86_64-pc-windows-msvc --only-binary :all: \
        --no-binary perceptron-lab --refresh-package perceptron-lab ".$extras"
    trim_runtime "$folder"
}

# Removes what the app never loads, which is about half.
trim_runtime() (
    cd "$1" || exit
    rm -rf bin etc include libs Tools Scripts share Library/{bin/*.{exe,pl},bin/{tcl,tk}*,cmake,include,lib,share}
    rm -rf DLLs/_{sqlite3,tkinter}.pyd Library/bin/sqlite3.dll
    rm DLLs/_wmi.pyd # It crashes Wine 8, and `platform` works without it.
    rm -rf Lib/{ensurepip,idlelib,sqlite3,test,tkinter,turtledemo}
    find . -name '*.pdb' -delete
    cd Lib/site-packages || exit
    rm -rf bin fontpkg{,-*} pip{,-*} perceptron_lab-*/{direct_url,uv_cache}.json pyqtgraph/examples
    find numba numpy scipy -type d -name tests -prune -exec rm -rf {} +
    cd PySide6 || exit
    rm -rf ./*.{exe,lib,pyi} ./*{Designer,Labs,Qml,Quick}* opengl32sw.dll \
        doc glue include lib metatypes qml resources scripts translations typesystems \
        plugins/{designer,qmllint,qmltooling,sqldrivers}
)

"""What the `shelf` fixture is made of."""

HOSTILE = r"""=1+1</title><img src=x onerror="document.title='hit'">|$\nosuch$ 日本/.."""
REVISION = "0123456789abcdef0123456789abcdef01234567"
LAPTOP, PHONE = 1280, 360


def marks(refused, n=40):
    return "1" * refused + "0" * (n - refused)

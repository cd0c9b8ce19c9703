# Payments, banks, shops, exchanges and wallets.
- programs: stripe
  values: -p --project-name --config --color --device-name --log-level -d --data --stripe-account --forward-to --events
  flags: --live -c --confirm
  credentials: --api-key
  changes: change
  acts:
    - pay: charges|payment_intents|refunds|payouts|transfers|subscriptions|topups|credit_notes|transfer_reversals
        create, charges|payment_intents capture|confirm, invoices pay, payouts reverse,
        post *charges*|*payment_intents*|*refunds*|*payouts*|*transfers*|*subscriptions|*/pay
    - send-mail: invoices send_invoice
    - change: post, subscriptions cancel, invoices finalize_invoice|void_invoice, disputes close
    - reveal: config --list
    # Events are only ever triggered in a sandbox.
    - work: listen|trigger|login|logout|samples|serve|open
    - look: get|status|version|resources, logs tail, * list|retrieve|search
  examples:
    stripe refunds create --charge ch_1: pay
    stripe payouts list: look
    stripe trigger payment_intent.succeeded: work
- hosts: api.stripe.com
  acts:
    - pay: POST /v1/charges|payment_intents|refunds|payouts|transfers|subscriptions|topups|credit_notes $,
        POST /v1/.../capture|confirm|pay|refund|refunds|reversals|reverse $
    - send-mail: POST /v1/invoices/*/send
    - look: POST /v1/invoices/create_preview, POST /v1/tax/calculations
  examples:
    curl -d charge=ch_1 https://api.stripe.com/v1/refunds: pay
- hosts: api-m.paypal.com api.paypal.com
  acts:
    - look: POST /v1/oauth2/token, POST /v2/invoicing/search-invoices|generate-next-invoice-number
    - pay: POST /v1/payments/payouts, POST /.../capture|authorize|reauthorize|refund|execute $
    - send-mail: POST /v2/invoicing/invoices/*/send|remind
    - edit: POST /v2/invoicing/invoices $
  examples:
    curl -d @p.json https://api-m.paypal.com/v1/payments/payouts: pay
- hosts: api.wise.com api.transferwise.com api.mercury.com b2b.revolut.com api.monzo.com connect.squareup.com
    api.mollie.com api.gocardless.com api.razorpay.com
  acts:
    - look: POST /.../quotes|search|calculate|account-requirements $
    - pay: POST /.../transfer|transfers|payments|pay|payouts|refund|refunds|balance-movements|exchange|transactions $,
        POST /.../request-send-money|capture $, PUT /pots/*/deposit|withdraw
  examples:
    curl -d @p.json https://api.wise.com/v3/profiles/1/transfers/2/payments: pay
    curl -d @q.json https://api.wise.com/v3/profiles/1/quotes: look
- hosts: plaid.com
  acts:
    - look: POST /.../get|list|search|get_by_id $, POST /transactions/sync|refresh
    - pay: POST /transfer|bank_transfer/create, POST /payment_initiation/payment/create, POST /transfer/refund/create
  examples:
    curl -d @t.json https://production.plaid.com/transactions/sync: look
- hosts: api.kraken.com
  acts:
    - pay: POST /0/private/AddOrder*|EditOrder|AmendOrder|Withdraw|WalletTransfer, POST /0/private/Earn/Allocate
    - look: POST /0/public,
        POST /0/private/*Balance*|OpenOrders|ClosedOrders|Query*|Trades*|TradeVolume|Ledgers|OpenPositions,
        POST /0/private/*Status|*Methods|WithdrawInfo
  examples:
    curl -d nonce=1 https://api.kraken.com/0/private/Balance: look
    curl -d pair=XBTUSD https://api.kraken.com/0/private/AddOrder: pay
- hosts: binance.com binance.us coinbase.com api.bybit.com okx.com api.kucoin.com api.alpaca.markets api.tradier.com
    api.schwabapi.com api.ibkr.com api-fxtrade.oanda.com clob.polymarket.com kalshi.com api.hyperliquid.xyz
  acts:
    - look: POST /info|books|prices|midpoints|spreads $, POST /.../order|orders/test|preview $
    - pay: POST /.../order|orders|batchOrders|batch-orders|transactions|transfer|buys|sells|exchange|close_position $,
        POST /.../withdraw*, POST /v5/order/create*, POST /.../order|orderList/oco, PATCH|PUT /.../orders/* $,
        DELETE /v2/positions
  examples:
    curl -d @o.json https://api.alpaca.markets/v2/orders: pay
    curl -d @q.json https://api.hyperliquid.xyz/info: look
- hosts: myshopify.com
  acts:
    - look: POST /admin/.../calculate.json
    - pay: POST /admin/.../refunds.json|transactions.json|gift_cards.json, POST /admin/.../orders/*/cancel.json
    - send-mail: POST /admin/.../send_invoice.json|send_invite.json
  examples:
    curl -d @r.json https://mugs.myshopify.com/admin/api/2026-01/orders/1/refunds.json: pay
- programs: shopify
  values: -s --store --path -e --environment -t --theme
  credentials: --password
  acts:
    - edit: theme push -u|--unpublished|-d|--development !-p !--publish, theme share|duplicate
    - deploy: theme push|publish, app deploy|release, hydrogen deploy
    - work: theme pull|check|dev|init|package, app build|dev|init|generate
    - look: theme list|info, app info, version
  examples:
    shopify theme push --live: deploy
    shopify theme pull: work
- programs: bitcoin-cli litecoin-cli dogecoin-cli
  flags: -named -stdin -rpcwait -getinfo
  acts:
    - work: -regtest|-testnet|-testnet4|-signet
    - pay: send|sendall|sendtoaddress|sendmany|sendrawtransaction|bumpfee|submitpackage
    - reveal: dumpprivkey, listdescriptors true
    - access: encryptwallet|walletpassphrase|walletpassphrasechange|dumpwallet|sethdseed
    - look: get*|list*|decode*|estimate*|validateaddress|testmempoolaccept|uptime
  examples:
    bitcoin-cli sendtoaddress bc1qexample 0.1: pay
    bitcoin-cli getbalance: look
- programs: lncli lightning-cli electrum
  values: -n --network --rpcserver --lnddir --macaroonpath --tlscertpath --lightning-dir -w --wallet
  acts:
    - pay: payinvoice|sendpayment|sendtoroute|sendcoins|sendmany|openchannel|closechannel|closeallchannels,
        pay|xpay|keysend|withdraw|fundchannel|close|broadcast|lnpay|open_channel
    - reveal: getseed|getprivatekeys|getmasterprivate
    - access: bakemacaroon|changepassword|createrune|password
    - edit: addinvoice|invoice|newaddress|newaddr
    - look: get*|list*|decode*|*balance|queryroutes|pendingchannels|lookupinvoice
  examples:
    lncli payinvoice lnbc1example: pay
    lncli walletbalance: look
- programs: solana spl-token
  values: -u --url -C --config --commitment --output -k --keypair --fee-payer
  acts:
    - work: -u|--url=localhost|devnet|testnet|l|d|t, airdrop, config
    - pay: transfer|pay|delegate-stake|withdraw-stake|withdraw-from-*|create-stake-account|burn|mint|approve|wrap,
        program deploy
    - destroy: program close
    - access: authorize|stake-authorize, program set-upgrade-authority
    - look: balance|address|account|accounts|confirm|epoch-info|stakes|validators|supply|transaction-history
  examples:
    solana transfer 9xExample 2: pay
    solana confirm 5jExample: look
- programs: cast
  values: -r --rpc-url --chain --value --from --account --keystore
  credentials: --private-key --mnemonic --password
  acts:
    - work: send|publish -r|--rpc-url=http://localhost:*|http://127.0.0.1:*|localhost*
    - pay: send|publish, erc20* transfer|approve, rpc eth_send*
    - reveal: wallet private-key|decrypt-keystore
    - look: call|balance|block*|tx|receipt|code|storage|logs|estimate|gas-price|nonce|chain*|sig|abi-*|to-*|from-*
  examples:
    cast send 0xabc --value 1ether --rpc-url https://rpc.example: pay
    cast call 0xabc 'owner()': look
- tools: mcp_*stripe* mcp_*paypal* mcp_*square* mcp_*shopify*
  changes: change
  acts:
    - change: "*create_payment_link|*cancel_subscription|*finalize_invoice"
    - pay:
        "*create_refund|*pay_order|*capture_*|*create_payout|*create_subscription|*complete_checkout|*accept_dispute*"
    - send-mail: "*send_invoice*"
    - edit: "*update_cart"
  examples:
    mcp__stripe__create_payment_link {"price":"price_1"}: change
    mcp__stripe__create_refund {"payment_intent":"pi_1"}: pay
- tools: mcp_*alpaca* mcp_*binance* mcp_*coinbase* mcp_*kraken* mcp_*ibkr* mcp_*robinhood* mcp_*ccxt* mcp_*polymarket*
  changes: change
  acts:
    - look: get_*|list_*|preview_*
    - edit: "*watchlist*"
    - pay: "*place*order*|*create*order*|*submit*order*|*close_position|*close_all_positions|*exercise_*,
        buy*|sell*|swap*|trade|withdraw*|*transfer"
    - change: "*cancel*order*"
  examples:
    mcp__alpaca__close_all_positions {}: pay
    mcp__alpaca__get_orders {}: look

# Client libraries for Python and JavaScript. A row's words are a method and its first arguments.
- libraries: imaplib imapclient imap_tools imapflow
  acts:
    - remove: store * +FLAGS* *deleted*, uid store * +FLAGS* *deleted*, delete_messages, messageDelete
    - destroy: expunge, delete_folder, mailboxDelete
    - fetch: fetch|search|uid
  examples:
    python3 -c "import imaplib; imaplib.IMAP4_SSL('mail.example').expunge()": destroy
    python3 -c "import imaplib; imaplib.IMAP4_SSL('mail.example').search(None, 'ALL')": look
- libraries: boto3 aws-sdk azure digitalocean pydo hcloud linode_api4 cloudflare kubernetes proxmoxer minio
  changes: change
  removes: destroy
  acts:
    - work: client|resource|load_kube_config|load_incluster_config|download_*|generate_presigned_*
  examples:
    python3 -c "import boto3; boto3.client('ec2').terminate_instances(InstanceIds=['i-1'])": destroy
    python3 -c "import boto3; boto3.client('ec2').describe_instances()": look
- libraries: github gitlab jira atlassian stripe plaid ccxt alpaca
  changes: change
  examples:
    python3 -c "import stripe; stripe.Refund.create(charge='ch_1')": pay
    python3 -c "import stripe; stripe.Charge.list()": look
- libraries: googleapiclient googleapis O365 msgraph caldav dropbox notion_client todoist_api_python
  changes: edit
  acts:
    - work: build|execute
  examples:
    python3 -c "from googleapiclient.discovery import build; build('gmail', 'v1').users().messages().send(body=b)": send-message
- libraries: yagmail sendgrid resend nodemailer postmarker
  acts:
    - send-mail: send|sendMail
  examples:
    node -e "require('nodemailer').createTransport(settings).sendMail(mail)": send-mail
- libraries: twilio
  acts:
    - send-message: create --to
  examples:
    python3 -c "from twilio.rest import Client; Client().messages.create(to='+15555550100', body='Hi')": send-message
- libraries: slack_sdk telegram telethon telebot discord tweepy mastodon atproto praw
  acts:
    - post: create_tweet|update_status|status_post|toot|send_post|retweet
  examples:
    python3 -c "import slack_sdk; slack_sdk.WebClient(token).chat_postMessage(channel='C1', text='Hi')": send-message
    python3 -c "import tweepy; tweepy.Client(token).create_tweet(text='Hi')": post
- libraries: redis ioredis pymongo mongodb sqlalchemy asyncpg pg postgres mysql2 knex
  removes: maintain delete rows
  acts:
    - destroy database: flushall|flushdb|flushAll|flushDb|drop_database|dropDatabase|drop_all
  examples:
    python3 -c "import redis; redis.Redis().flushall()": destroy
    node -e "new (require('pg').Client)().query('DROP TABLE orders')": destroy
- libraries: openai
  hosts: api.openai.com
  acts:
    - look: create|generate|parse|stream
  examples:
    python3 -c "import openai; openai.OpenAI().responses.create(model='m', input='Hi')": look
- libraries: anthropic
  hosts: api.anthropic.com
  acts:
    - look: create|stream
  examples:
    python3 -c "import anthropic; anthropic.Anthropic().messages.create(model='m')": look
- libraries: paramiko fabric asyncssh ssh2 node-ssh
  acts:
    - change: exec_command|execCommand|sudo|put
  examples:
    python3 -c "import paramiko; paramiko.SSHClient().exec_command('reboot')": change
